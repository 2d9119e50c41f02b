"""Real uv and rattler against a mirror of tiny packages."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.files import sha256_of
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.stack import GivenWheel
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.plan.direct_wheel import DirectWheel
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply import worker_process
from support.controller import STACK, Controller
from support.mirror import Mirror
from support.nvidia_files import NEEDS_CLANG, dylib
from support.wheels import make_wheel


def test_the_lock_is_for_the_stacks_oldest_mac_whatever_the_controller_is(controller):
    locked = controller.lock()
    assert locked.lock.versions == {"python": "3.12.1", "engine": "2.19.1", "helper": "1", "maconly": "1", "pip": "1"}
    assert "helper-1-cp312-cp312-macosx_11_0_arm64.whl" in locked.lock.listing
    assert "127.0.0.1" not in locked.path.read_text()


def test_only_an_update_moves_a_version(controller):
    first = controller.lock().lock
    controller.publish("maconly", "2")
    assert controller.lock().lock == first
    assert controller.lock(replace(STACK, packages=["extra"])).lock.versions == first.versions | {"extra": "1"}
    assert controller.lock(update=True, save=False).lock.versions["maconly"] == "2"
    assert controller.lock().lock == first
    controller.lock(update=True)
    assert controller.lock().lock.versions["maconly"] == "2"


def test_hosts_at_once_resolve_once_and_download_each_file_once(controller):
    run = controller.new_run()
    with ThreadPoolExecutor(6) as forks:
        fetched = list(forks.map(lambda _: controller.fetch(controller.lock(run=run, update=True).lock, run), range(6)))
    assert sorted(fetched) == [False] * 5 + [True]
    assert list(controller.mirror.downloads().values()) == [1] * 5
    assert [text.split()[0] for text in controller.said] == ["Resolving", "Downloading"]


def test_a_mirror_that_states_no_hashes_gives_the_same_lock(controller, tmp_path_factory):
    with Mirror(states_hashes=False) as plain:
        other = Controller(tmp_path_factory.mktemp("plain"), plain)
        assert other.lock().lock.wheels == controller.lock().lock.wheels


def test_a_listing_that_cuts_names_short_serves_too(controller):
    lock, pages = controller.lock().lock, controller.mirror.pages
    pages["/simple/helper/"] = pages["/simple/helper/"].replace(b".whl</a>", b"..&gt;</a>")
    assert controller.fetch(lock)


def test_a_proxy_carries_everything(controller):
    mirror = controller.mirror
    # The proxy answers for a port on which nothing listens.
    closed = mirror.url.replace(str(mirror.server.server_port), "1")
    controller.options.update(index_url=f"{closed}/simple", conda_channel=f"{closed}/conda", proxy_url=mirror.url)
    assert controller.fetch(controller.lock().lock)
    assert mirror.proxied >= mirror.served.total() > 5


def test_a_damaged_file_in_the_cache_is_downloaded_again(controller):
    lock = controller.lock().lock
    controller.fetch(lock)
    path = controller.new_run().sources.cache.path_of(lock.wheels[0])
    path.write_bytes(bytes(path.stat().st_size))
    assert controller.fetch(lock)
    assert sha256_of(path) == lock.wheels[0].sha256


def test_a_page_in_a_files_place_is_named_and_fails_once_for_all_hosts(controller):
    lock, run = controller.lock().lock, controller.new_run()
    address = f"/files/{lock.wheels[0].file}"
    controller.mirror.pages[address] = b"<!DOCTYPE html><title>Log in</title>"
    for _ in range(2):
        with pytest.raises(MaclabError, match="sent a web page"):
            controller.fetch(lock, run)
    assert controller.mirror.served[address] == 1


def test_an_index_that_answers_with_another_content_type_is_named(controller):
    lock = controller.lock().lock
    controller.mirror.listing_type = "image/png"
    old = replace(STACK, platform="osx-64", tensorflow="1.1.0", python="2.7", own_interpreter=True)
    for work in (lambda: controller.fetch(lock), lambda: controller.lock(old)):
        with pytest.raises(MaclabError, match="unsupported Content-Type") as caught:
            work()
        assert "download.py" not in str(caught.value)


@pytest.mark.parametrize(
    ("option", "phrase"), [("index_url", "maclab_index_url"), ("conda_channel", "maclab_conda_channel")]
)
def test_a_refused_password_is_in_no_message(controller, option, phrase):
    lock = controller.lock().lock
    controller.options[option] = controller.options[option].replace("s3cr", "wr0ng")
    controller.options["cache_dir"] = controller.folder / "empty"
    for attempt in (lambda: controller.lock(update=True), lambda: controller.fetch(lock)):
        with pytest.raises(MaclabError, match=phrase) as refused:
            attempt()
        assert "wr0ng" not in str(refused.value)


def test_a_wheel_by_path_is_locked_and_may_not_change_behind_the_lock(controller):
    path = make_wheel(controller.folder, "mine", "1", {"mine.py": "one"}, requires=["extra"])
    controller.options["search_dirs"] = [controller.folder]
    stack, direct = replace(STACK, wheels=[GivenWheel(path.name)]), [DirectWheel.parse(path.name)]
    assert controller.lock(stack, direct).lock.versions.keys() >= {"mine", "extra"}
    make_wheel(controller.folder, "mine", "1", {"mine.py": "two"})
    with pytest.raises(MaclabError, match="not the one in the lock"):
        controller.lock(stack, direct)
    assert sha256_of(path)[:12] in controller.lock(stack, direct, update=True).lock.listing


@pytest.mark.parametrize(
    ("edit", "phrase"),
    [
        (lambda text: f"<<<<<<< HEAD\n{text}", "merge-conflict markers"),
        (lambda text: text[:-20], "is damaged"),
        (lambda text: text.replace('"file": "', '"file": "../'), "is damaged"),
        (lambda text: text.replace('"min_os"', '"max_os": "1", "min_os"'), "is damaged"),
        (lambda text: text.replace('"subdir"', '"folder"'), "is damaged"),
        (lambda text: json.dumps({**json.loads(text), "stack": None}), "is damaged"),
        (lambda text: json.dumps({**json.loads(text), "format": 5}), "has format 5"),
    ],
)
def test_a_bad_lock_is_refused_and_kept(controller, edit, phrase):
    path = controller.lock().path
    path.write_text(edited := edit(path.read_text()))
    with pytest.raises(MaclabError, match=phrase):
        controller.lock()
    assert path.read_text() == edited


def test_a_lock_saved_on_windows_is_the_same_lock(controller):
    locked = controller.lock()
    locked.path.write_text(locked.path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert controller.lock().lock == locked.lock


def test_a_missing_library_is_named_with_its_command(controller, monkeypatch):
    monkeypatch.setattr(worker_process, "find_spec", lambda name: name != "rattler")
    with pytest.raises(MaclabError, match=r"lacks py-rattler\..*\n.*python\S* -m pip install -r \S+/requirements.txt"):
        controller.lock()


def test_a_password_that_libraries_would_print_is_refused_first(controller):
    controller.options["index_url"] = "http://lab:s3cr/et@127.0.0.1:1/simple"
    with pytest.raises(MaclabError, match="Percent-encode"):
        controller.new_run()


@NEEDS_CLANG
def test_a_lock_that_will_not_load_replaces_none_that_does(controller):
    before = controller.lock(check_loading=True)
    broken = make_wheel(controller.folder, "helper", "2", {})
    with zipfile.ZipFile(broken, "a") as wheel:
        wheel.writestr("helper.so", dylib("helper.so"))
    controller.mirror.add_wheel(broken)
    with pytest.raises(MaclabError, match="incompatible architecture"):
        controller.lock(update=True, check_loading=True)
    assert controller.lock().lock == before.lock
