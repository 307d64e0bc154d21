"""What an iPhone needs, as far as Chromium can stand in for one."""

from playwright.sync_api import expect

from tests.browser.test_seats import LOCK

LIKE_SAFARI = """
    navigator.audioSession = {type: "auto"};
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
    window.notes = 0;
    window.OscillatorNode = class extends OscillatorNode {
        start(at) { window.notes += 1; super.start(at); }
    };
"""
CLIP = "document.querySelector('video.awake')"


def iphone(device, guest):
    phone = device()
    phone.context.add_init_script(LIKE_SAFARI)
    phone.sit_as(guest).tap("One more beer")
    return phone.page


def test_it_plays_an_endless_video_with_a_sound_track_that_mixes_with_music(device, server):
    page = iphone(device, server.table()[0])
    page.wait_for_function(f"() => {CLIP}.webkitAudioDecodedByteCount > 0 && !{CLIP}.paused")
    told = page.evaluate(f"[{CLIP}.muted, {CLIP}.loop, {CLIP}.videoWidth, navigator.audioSession]")
    assert told == [False, False, 64, {"type": "ambient"}]
    page.evaluate(f"{CLIP}.currentTime = 6")
    page.wait_for_function(f"() => {CLIP}.currentTime < 5 && !{CLIP}.paused")
    page.evaluate(f"{CLIP}.pause(); document.dispatchEvent(new Event('visibilitychange'))")
    assert not page.evaluate(f"{CLIP}.paused")
    page.get_by_role("link", name="Home").click()
    expect(page.locator("video")).to_have_count(0)


def test_sound_comes_back_after_a_lock_without_a_tap(device, server):
    page = iphone(device, server.table()[0])
    page.evaluate("audio.suspend()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => audio.state === 'running'")
    # The clock stands still, so that a slow machine does not make the chime stale.
    page.evaluate("""async () => {
        await audio.suspend();
        Date.now = () => 0;
        notes = 0;
        (await import("/web/js/lib/sound.js")).play("turn");
    }""")
    page.wait_for_function("() => notes >= 2")

    # One that seems to run may still be dead, so the next tap makes another.
    page.evaluate(f"window.old = audio; ({LOCK})(true); ({LOCK})(false)")
    page.get_by_role("button", name="One more beer").click()
    page.wait_for_function("() => old.state === 'closed' && audio.state === 'running'")


def test_an_old_iphone_stays_awake_unless_it_is_to_keep_its_music(device, server):
    phone = device()
    phone.context.add_init_script("HTMLVideoElement.prototype.webkitSetPresentationMode = null")
    phone.sit_as(server.table()[0]).tap("Menu")
    phone.page.wait_for_function(f"() => !{CLIP}.muted && !{CLIP}.paused")
    phone.page.get_by_label("Stay awake").uncheck()
    phone.tap("Close")
    assert phone.page.evaluate(f"{CLIP}.paused")


def test_a_wake_lock_is_kept_through_taps_and_taken_again_once_it_is_lost(device, server):
    phone = device()
    phone.context.add_init_script("""window.locks = [];
        navigator.wakeLock = {request: async () => locks[locks.length] = {release() {}}}""")
    phone.sit_as(server.table()[0]).tap("One more beer", "One more beer")
    assert phone.page.evaluate("locks[0].released = true, locks.length") == 1
    phone.tap("One more beer")
    assert phone.page.evaluate("locks.length") == 2
