// Put into every page under test, to measure what a person could see and hit.

{
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => element.getClientRects().length && !element.closest("[inert]:not(.played)"),
    );
  const called = (element) => element.dataset.key ?? element.ariaLabel ?? element.textContent;

  function hasTarget(element, size) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isHit = (x, y) => element.contains(document.elementFromPoint(x, y));
    for (let y = top + 3; y + size <= bottom; y += 4)
      for (let x = left + 1; x + size <= right; x += 2)
        if (isHit(x, y) && isHit(x + size, y) && isHit(x, y + size) && isHit(x + size, y + size))
          return true;
    return false;
  }

  function overlap(one, other) {
    const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return Math.min(across, down) > 6; // A tilted card's box is larger than the card.
  }

  /** What is wrong with the table's layout: nothing, if all can be seen and all can be hit. */
  window.layoutFaults = () => {
    const owner = (element) => element.closest(".plate, .sprites") ?? element;
    const parts = shown(
      ".played:not(.leaving), .own, .prompt, .call button, .hint, .guide, .banner p, .tool, .plate :is(.head, .caption, .taken > *)",
    );
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [
      ...shown("button:not(.played), a").flatMap((each) =>
        hasTarget(each, 22) ? [] : `${called(each)} is small`,
      ),
      ...parts.flatMap((one, at) =>
        parts
          .slice(0, at)
          .filter((other) => owner(one) !== owner(other) && overlap(one, other))
          .map((other) => `${called(one)} meets ${called(other)}`),
      ),
      ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : []),
    ];
  };

  let wasLost = false;
  setInterval(() => {
    const isLost =
      document.activeElement === document.body &&
      !document.querySelector(":active") && // In the middle of a click, it is not resting.
      shown("button").length > 0;
    if (isLost && wasLost) throw new Error(`the focus rests on the body at ${location.pathname}`);
    wasLost = isLost;
  }, 50);
}

// A test clicks faster than anyone can read, which the page would take for double taps.
{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  let clicks = 0;
  window.msBetweenClicks = 1000;
  Object.defineProperty(MouseEvent.prototype, "timeStamp", {
    get() {
      return this.type === "click" ? (clicks += window.msBetweenClicks) : get.call(this);
    },
  });
}
