"""What an iPhone needs, as far as Chromium can stand in for one."""

from playwright.sync_api import expect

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
