// The bell: two soft notes and a buzz. A browser allows neither before the first tap.

/** @type {AudioContext | undefined} */
let audio;

export function allowBell() {
  if (typeof AudioContext !== "undefined") audio ??= new AudioContext();
  wake();
}

/** A browser suspends the sound until a tap, and an iPhone interrupts it for a call or a locked screen. */
function wake() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

export function ring() {
  if (!audio) return;
  wake();
  navigator.vibrate?.(60);
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
