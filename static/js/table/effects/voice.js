/** Spoken calls. Only a voice on this device is used, so that no words go to another host. */

import { preferences } from "../../preferences.js";

/** Mandarin, and not the Cantonese of zh-HK. */
const LANGUAGE = document.documentElement.lang === "en" ? /^en/ : /^(zh[-_](CN|TW|Hans)|cmn)/;

/** Android's web views, WeChat's among them, have no speech. @type {SpeechSynthesis | undefined} */
const speech = window.speechSynthesis;
// Asking once makes the browser load its list.
speech?.getVoices();

/** @param {string} words */
export function speak(words) {
  const voice = speech?.getVoices().find((each) => each.localService && LANGUAGE.test(each.lang));
  if (!voice || !preferences.sound || !preferences.voice) return;
  speech?.cancel();
  speech?.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}

// An iPhone speaks only if the first words follow a touch.
addEventListener("click", () => speak(""), { once: true });
