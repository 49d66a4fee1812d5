// Runs before the page's own script, and notes how long things take, in milliseconds.

const timings = { taps: [], idleTaps: [], moves: [], frames: [] };
Object.assign(window, { timings });

/** Note the time from `since` until the next frame has been painted. */
function notePaint(list, since) {
  requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - since)));
}

/** Note the gaps between frames, from the first frame of a card's flight to its last. */
function noteFrames(last) {
  requestAnimationFrame((now) => {
    if (last) timings.frames.push(now - last);
    if (document.querySelector("#felt").getAnimations({ subtree: true }).some(isFlight)) noteFrames(now);
  });
}

function isFlight(animation) {
  return animation.effect.target.matches(".card") && animation.constructor === Animation;
}

addEventListener("click", (event) => {
  if (event.target.closest("#hand [data-pick]")) notePaint(timings.taps, event.timeStamp);
  if (event.target.closest("#prompt")) notePaint(timings.idleTaps, event.timeStamp);
});

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      const { state } = JSON.parse(new TextDecoder().decode(event.data));
      if (!/^(?!Anna).* plays /.test(state?.spoken ?? "")) return;
      notePaint(timings.moves, event.timeStamp);
      noteFrames();
    });
  }
};
