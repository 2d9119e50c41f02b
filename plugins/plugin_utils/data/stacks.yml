---
# What works with what. With no pins a host gets the first row of its back end and platform, with that row's first
# TensorFlow and first Python. Labs have locked those, so new rows go below them.
#
# tensorflow:   the newest release of each series. Other releases of the series may be pinned.
# distribution: the project on the index that holds it.
# min_os:       of macOS, or of glibc on Linux. Locks are resolved for it, so any supported host can take them.
# basis:        measured (the real files were inspected or run), reported (by users), listed (the index has the
#               wheels) or unconfirmed (a run warns, with the caveat).
rows:
  - {backend: metal, platform: osx-arm64, min_os: "12.1", basis: measured, metal: "1.2.0",
     tensorflow: ["2.19.1", "2.18.1", "2.17.1", "2.16.2"], python: ["3.12", "3.11", "3.10", "3.9"]}
  - {backend: metal, platform: osx-arm64, min_os: "12.1", basis: measured, metal: "1.2.0",
     tensorflow: ["2.15.1", "2.14.1", "2.13.1"], python: ["3.11", "3.10", "3.9"]}
  - {backend: metal, platform: osx-arm64, min_os: "12.0", basis: measured, metal: "1.1.0",
     tensorflow: ["2.17.1", "2.16.2", "2.15.1", "2.14.1", "2.13.1"], python: ["3.11", "3.10", "3.9"]}
  - {backend: metal, platform: osx-arm64, min_os: "12.1", basis: measured, metal: "1.2.0",
     tensorflow: ["2.12.0"], python: ["3.11", "3.10", "3.9"], distribution: tensorflow-macos}
  - {backend: metal, platform: osx-arm64, min_os: "12.0", basis: measured, metal: "1.0.1",
     tensorflow: ["2.12.0"], python: ["3.11", "3.10", "3.9", "3.8"], distribution: tensorflow-macos}
  - {backend: metal, platform: osx-arm64, min_os: "12.5", basis: reported, metal: "0.6.0",
     tensorflow: ["2.10.0"], python: ["3.10"], distribution: tensorflow-macos}
  - {backend: metal, platform: osx-arm64, min_os: "12.3", basis: reported, metal: "0.5.0",
     tensorflow: ["2.9.2"], python: ["3.10"], distribution: tensorflow-macos}
  - {backend: metal, platform: osx-64, min_os: "12.0", basis: unconfirmed, metal: "1.0.0",
     tensorflow: ["2.13.1"], python: ["3.11", "3.10", "3.9", "3.8"],
     caveat: "Its libraries fit together, but no run on an Intel Mac is on record, and the plugin was built for macOS 14."}

  - {backend: cpu, platform: osx-arm64, min_os: "12.0", basis: listed,
     tensorflow: ["2.19.1", "2.18.1", "2.17.1", "2.16.2"], python: ["3.12", "3.11", "3.10", "3.9"]}
  - {backend: cpu, platform: osx-arm64, min_os: "12.0", basis: listed,
     tensorflow: ["2.22.0", "2.21.0", "2.20.0"], python: ["3.12", "3.13", "3.11", "3.10"]}
  - {backend: cpu, platform: osx-arm64, min_os: "12.0", basis: listed,
     tensorflow: ["2.15.1", "2.14.1", "2.13.1"], python: ["3.11", "3.10", "3.9"]}

  - {backend: cpu, platform: osx-64, min_os: "10.15", basis: listed,
     tensorflow: ["2.16.2"], python: ["3.12", "3.11", "3.10", "3.9"]}
  - {backend: cpu, platform: osx-64, min_os: "10.15", basis: listed,
     tensorflow: ["2.15.1", "2.14.1", "2.13.1", "2.12.1"], python: ["3.11", "3.10", "3.9"]}
  - {backend: cpu, platform: osx-64, min_os: "10.14", basis: listed,
     tensorflow: ["2.11.1", "2.10.1", "2.9.3", "2.8.4"], python: ["3.10", "3.9", "3.8"]}
  - {backend: cpu, platform: osx-64, min_os: "10.11", basis: listed,
     tensorflow: ["2.7.4", "2.6.5", "2.5.3"], python: ["3.9", "3.8", "3.7"]}
  - {backend: cpu, platform: osx-64, min_os: "10.11", basis: listed,
     tensorflow: ["1.15.5", "1.14.0", "1.13.2"], python: ["3.7", "3.6"]}
  - {backend: cpu, platform: osx-64, min_os: "10.11", basis: listed, python: ["3.6"],
     tensorflow: &early ["1.12.3", "1.11.0", "1.10.1", "1.9.0", "1.8.0", "1.7.1", "1.6.0", "1.5.1", "1.4.1", "1.3.0",
                         "1.2.1", "1.1.0", "1.0.0"]}

  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed, distribution: tensorflow-cpu,
     tensorflow: ["2.19.1", "2.18.1", "2.17.1", "2.16.2"], python: ["3.12", "3.11", "3.10", "3.9"]}
  - {backend: cpu, platform: linux-64, min_os: "2.28", basis: listed, distribution: tensorflow-cpu,
     tensorflow: ["2.22.0", "2.21.0", "2.20.0"], python: ["3.12", "3.13", "3.11", "3.10"]}
  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed, distribution: tensorflow-cpu,
     tensorflow: ["2.15.1", "2.14.1", "2.13.1", "2.12.1"], python: ["3.11", "3.10", "3.9"]}
  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed, distribution: tensorflow-cpu,
     tensorflow: ["2.11.1", "2.10.1", "2.9.3", "2.8.4"], python: ["3.10", "3.9", "3.8"]}
  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed, distribution: tensorflow-cpu,
     tensorflow: ["2.7.4", "2.6.5", "2.5.3"], python: ["3.9", "3.8", "3.7"]}
  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed,
     tensorflow: ["1.15.5", "1.14.0", "1.13.2"], python: ["3.7", "3.6"]}
  - {backend: cpu, platform: linux-64, min_os: "2.17", basis: listed, python: ["3.6"], tensorflow: *early}

# Why a back end has no row for these versions.
gaps:
  - {backend: metal, tensorflow: ">=2.20", why: "No tensorflow-metal release loads with 2.20 or later."}
  - {backend: metal, tensorflow: "==2.11.*", why: "With tensorflow-metal, 2.11 loads and then fails in training."}
  - {backend: metal, tensorflow: "<2", why: "tensorflow-metal is a plugin for TensorFlow 2."}

# Limits that these releases need and their own metadata lacks.
constraints:
  - {tensorflow: "<2.18", requires: ["numpy<2"]}
  - {tensorflow: "<2.10", requires: ["protobuf<3.21"]}
  - {tensorflow: "<2.5", requires: ["h5py<3", "numpy<1.20"]}

# Room for a generation and the files that it is built from, in MB. The first match counts.
disk:
  - {tensorflow: "<2", mb: 1200}
  - {tensorflow: ">=2", mb: 3000}
