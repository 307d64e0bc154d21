// One person at a phone, for pace.py. It notes what the page shows, and answers after three seconds.

function play([token, name, seed]) {
  const ANSWER_MS = 3000;
  const WORDS = ["ale", "apple", "bread", "cider", "lemon", "melon", "olive", "pasta", "toast"];
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pace = { moments: [], over: false };
  const taken = new WeakSet();
  let luck = [...`${seed}${name}`].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 7);

  function any(list) {
    luck = ((luck % 2147483647) * 48271) % 2147483647;
    return list[luck % list.length];
  }

  function move(controller) {
    const field = controller.querySelector("input");
    if (field) {
      field.value = `${any(WORDS)} ${any(WORDS)}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const item = one(".pocket button:not(.quiet)");
    if (item && any([true, false])) {
      item.click();
      return setTimeout(() => any(all(".controller .picks .primary"))?.click(), 100);
    }
    const buttons = all(".touched button, .controller button:not(.quiet)");
    (one(".controller .primary.large") ?? any(buttons) ?? one(".controller button"))?.click();
  }

  function call(offer) {
    (any([...offer.querySelectorAll("button")]) ?? offer).click();
    // The release asks in a dialog.
    setTimeout(() => any(all("dialog .winner"))?.click(), 100);
  }

  function soon(control, act) {
    if (!control || taken.has(control)) return;
    taken.add(control);
    setTimeout(() => {
      if (control.isConnected) act(control);
      setTimeout(() => {
        taken.delete(control);
        look();
      }, ANSWER_MS);
    }, ANSWER_MS);
  }

  function look() {
    if (pace.over || !(pace.moments.length || one("main.run"))) return;
    pace.over = Boolean(one(".podium"));
    const skip = one(".dock > .strip");
    const asking = !one(".controller .waiting") && one(".controller:not([aria-busy=true])");
    const offer =
      one(".calls") ?? all(".asides button").find((it) => /^Back a side/.test(it.textContent));
    const shown = (one(".spotlight") ?? one(".stage"))?.textContent ?? "";
    const moment = {
      animation: Boolean(skip),
      choice: Boolean(asking),
      reveal: Boolean(skip && skip.textContent !== "Got it" && shown.includes(name)),
      call: Boolean(offer || (skip && one(".called"))),
      kind: one(".stage > *")?.className,
      shown: shown.slice(0, 120),
    };
    const before = pace.moments[pace.moments.length - 1] ?? {};
    if (pace.over || Object.keys(moment).some((key) => moment[key] !== before[key]))
      pace.moments.push({ ...moment, at: performance.now() });
    soon(asking, move);
    soon(offer, call);
  }

  localStorage.setItem("nightcap.token", token);
  window.pace = pace;
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(look).observe(document, everything);
}
