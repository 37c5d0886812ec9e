// Soft sounds, made on the spot.
import { recall, remember } from "./dom.js";

// Each note is [hertz, seconds until it starts, seconds that it lasts].
const SOUNDS = {
  drop: [[240, 0, 0.07]],
  draw: [
    [330, 0, 0.05],
    [420, 0.05, 0.07],
  ],
  turn: [
    [523, 0, 0.12],
    [659, 0.1, 0.2],
  ],
  refuse: [
    [196, 0, 0.1],
    [165, 0.1, 0.16],
  ],
  win: [
    [523, 0, 0.2],
    [659, 0.12, 0.2],
    [784, 0.24, 0.2],
    [1047, 0.36, 0.5],
  ],
  lose: [
    [392, 0, 0.25],
    [330, 0.2, 0.45],
  ],
  warning: [
    [880, 0, 0.2],
    [880, 0.25, 0.2],
  ],
  time_up: [
    [988, 0, 0.35],
    [988, 0.35, 0.35],
    [740, 0.7, 1.2],
  ],
};
let audio;

export const isMuted = () => recall("localStorage", "muted", false);
export const setMuted = (muted) => remember("localStorage", "muted", muted);

export function prepareSound(signal) {
  const open = () => {
    if (!isMuted() && window.AudioContext) audio ??= new AudioContext();
  };
  // Opening the audio stops the page for a while, which would delay the first drop's verdict.
  window.requestIdleCallback?.(open);
  // Safari resumes audio only during a tap, and suspends it again when the phone sleeps.
  const resume = () => {
    open();
    if (audio && audio.state !== "running") audio.resume();
  };
  for (const event of ["click", "touchend", "keydown"]) addEventListener(event, resume, { signal });
}

export function playSound(name, loudness = 0.07) {
  // A browser allows sound only once the page has been touched.
  if (isMuted() || !window.AudioContext || !navigator.userActivation?.hasBeenActive) return;
  // After the frame, since starting the audio can take a while.
  // A hidden tab has no frames.
  if (document.hidden) playNotes(SOUNDS[name], loudness);
  else requestAnimationFrame(() => setTimeout(playNotes, 0, SOUNDS[name], loudness));
}

function playNotes(notes, loudness) {
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
