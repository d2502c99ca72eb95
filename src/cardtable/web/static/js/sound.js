// Quiet sounds, made on the spot with Web Audio.

import { preferences } from "./preferences.js";

const VOLUME = 0.2;
const SILENCE = 0.001; // An exponential ramp cannot reach 0.
const [G3, B3, D4, C5, E5, G5, A5, C6, E6] = [196, 247, 294, 523, 659, 784, 880, 1047, 1319]; // Hz

/** @type {AudioContext | undefined} */
let context;

/**
 * Play `source`, which swells for `attack` seconds and has died away after `length`.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output what it sounds through
 * @param {{level: number, attack: number, length: number, delay?: number}} shape
 */
function envelop(source, output, { level, attack, length, delay = 0 }) {
  const start = source.context.currentTime + delay;
  const amplifier = new GainNode(source.context, { gain: 0 });
  amplifier.gain.setValueAtTime(0, start);
  amplifier.gain.linearRampToValueAtTime(VOLUME * level, start + attack);
  amplifier.gain.exponentialRampToValueAtTime(SILENCE, start + length);
  output.connect(amplifier).connect(source.context.destination);
  source.start(start);
  source.stop(start + length);
}

/** Paper on felt: a band of noise. @type {(audio: BaseAudioContext, frequency: number, attack: number, length: number) => void} */
function rustle(audio, frequency, attack, length) {
  const buffer = audio.createBuffer(1, Math.ceil(length * audio.sampleRate), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 });
  envelop(noise, noise.connect(band), { level: 1, attack, length });
}

/** Notes, one every `gap` seconds. @type {(audio: BaseAudioContext, notes: number[], gap: number, length: number) => void} */
function chime(audio, notes, gap, length) {
  for (const [at, frequency] of notes.entries()) {
    const tone = new OscillatorNode(audio, { frequency });
    envelop(tone, tone, { level: 0.3, attack: 0.01, length, delay: at * gap });
  }
}

/** @satisfies {Record<string, (audio: BaseAudioContext) => void>} */
export const SOUNDS = {
  card: (audio) => rustle(audio, 2200, 0.004, 0.09),
  trick: (audio) => rustle(audio, 900, 0.08, 0.34),
  turn: (audio) => chime(audio, [E5, A5], 0.09, 0.4),
  queen: (audio) => chime(audio, [D4, B3, G3], 0.16, 0.8),
  broken: (audio) => chime(audio, [E6, C6, A5], 0.04, 0.25),
  moon: (audio) => chime(audio, [C5, E5, G5, C6, E6], 0.13, 1.4),
};

/** A browser lets a page make sounds once someone has touched it. */
function wake() {
  if (!preferences.sound || !("AudioContext" in window)) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

/** One that cannot be heard now is dropped, not kept for later. @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (preferences.sound && context?.state === "running") SOUNDS[name](context);
}

/** For a page that has sounds. */
export function enableSound() {
  for (const gesture of ["pointerup", "keydown", "preferences"]) addEventListener(gesture, wake);
  wake(); // The click that led to this page may count.
}
