"""The token and the firewall, tried from the scenario's own hosts."""

import re
import subprocess

import pytest

TOKEN = "opt/maclab/ray/token"
# Print the ports of $1 that accept a connection within a few seconds.
KNOCK = """
address=$1; shift
for port; do (exec 3<>"/dev/tcp/$address/$port" && echo "$port") 2>/dev/null & done
sleep 3; kill $(jobs -p) 2>/dev/null; true
"""


def listening(lab, host):
    command = ["ip", "netns", "exec", lab.namespace(host), "ss", "--no-header", "--listening", "--tcp", "--numeric"]
    found = re.findall(r"(\S+):(\d+) +\S+:\*", subprocess.check_output(command, text=True))
    return {port for address, port in found if "127.0.0.1" not in address and address != "[::1]"} - {"22"}


@pytest.mark.parametrize("host", ["server", "linux"])
def test_an_outsider_reaches_none_of_the_sockets_that_listen_and_a_member_does(lab, maclab, raylet_port, host):
    own_port = maclab.hold("listener", 3)[host].split()[-1]
    ports = listening(lab, host)
    assert ({own_port, "23001", raylet_port(host)} <= ports, {"6379", "8265"} <= ports) == (True, host == "server")

    def reached(source):
        knock = "bash -c %s bash %s " + " ".join([*ports, "22"])
        return set(lab.host(source).check_output(knock, KNOCK, lab.address(host)).split())

    assert reached("outsider") == {"22"}
    assert reached("mac") >= ports & listening(lab, host)


def test_check_mode_foretells_no_restart_for_a_new_user(lab):
    run = lab.play("server,linux", "--check", "--diff", ray_cluster_users=["admin", "sshd"])
    assert (run.status, run.hosts["linux"]["state"], "MACLAB_INPUTS" in run.output) == (0, "would change", False)


def test_a_wrong_or_missing_token_is_refused(lab, maclab):
    ask = 'exec 3<>/dev/tcp/$1/8265; printf "GET /api/jobs/ HTTP/1.0\\r\\n$2\\r\\n" >&3; read -r line <&3; echo "$line"'
    for header, status in {"": "401", "Authorization: Bearer wrong\\r\\n": "403"}.items():
        assert (
            lab.host("linux").check_output("bash -c %s bash %s %s", ask, lab.address("server"), header).split()[1]
            == status
        )
    own = lab.files("mac") / "opt/maclab/ray/tokens/admin"
    token = own.read_text()
    try:
        own.write_text("0" * 64)
        assert "refuses this Mac's token" in maclab("ps").stderr
    finally:
        own.write_text(token)


def test_only_the_listed_accounts_can_read_the_token_and_no_log_has_it(lab, maclab):
    mac, token = lab.host("mac"), (lab.files("server") / TOKEN).read_text()
    assert mac.check_output("cat /opt/maclab/ray/tokens/admin") == token
    assert "staff2 may not use the queue" in mac.run("sudo -u staff2 /usr/local/bin/maclab ps").stderr
    maclab.hold("logged")
    run = lab.play("linux", "-vvvv", "--diff", "--tags=ray_cluster", maclab_full_pass=True)
    assert (run.status, "Read the head's token" in run.output, token in run.output) == (0, True, False)

    places = [lab.folder / "locks", lab.folder / "reports"]
    for root in map(lab.files, ("server", "linux", "mac")):
        places += [*root.glob("opt/maclab/ray/[!g]*"), *root.glob("opt/maclab/*.json"), root / "etc/", root / "tmp/"]
    holders = subprocess.run(["grep", "-rlFf-", *places], input=token, text=True, capture_output=True, check=False)
    assert {path.rpartition("/ray/")[2] for path in holders.stdout.split()} == {
        "token",
        "tokens/admin",
        "tokens/_maclab",
    }
    assert {(lab.folder / path).stat().st_mode & 0o777 for path in holders.stdout.split()} == {0o400}
