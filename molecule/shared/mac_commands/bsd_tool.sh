#!/bin/sh
# A GNU tool that takes only the options of its BSD namesake.
name=${0##*/}
for argument; do
  case $argument in
    --) break ;;
    -?*) case ${argument#-} in *[!@OPTIONS@.]*) echo "$name: illegal option -- ${argument#-}" >&2; exit 64 ;; esac ;;
  esac
done
exec "/.stand-in/bin/$name" "$@"
