// Keeps the screen awake during a deal. Browsers offer this to secure pages only.

const PATIENCE_MS = 5 * 60 * 1000; // With no move for this long, the person has walked away.

let isWanted = false;
let timer = 0;
/** @type {Promise<WakeLockSentinel | undefined>} */
let lock = Promise.resolve(undefined);

/** Requests take turns, so there is never a second lock. A hidden page loses its own. */
function update() {
  lock = lock
    .then(async (held) => {
      if (!isWanted) return void (await held?.release());
      if (held?.released === false || document.hidden) return held;
      return navigator.wakeLock?.request("screen");
    })
    .catch(() => undefined); // A phone that is saving power says no.
}

/** Call it at every move. @param {boolean} isInDeal */
export function keepAwake(isInDeal) {
  isWanted = isInDeal;
  clearTimeout(timer);
  if (isInDeal) timer = setTimeout(() => keepAwake(false), PATIENCE_MS);
  update();
}

document.addEventListener("visibilitychange", update);
