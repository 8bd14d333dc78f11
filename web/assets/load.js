// Fetches the program and its files, and tells the player how that goes.

import { glyph } from "./glyphs.js";
import { Files } from "./storage.js";

/** @type {Files} It is there once the program is loaded. */
export let files;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Shows a message over the page, or with none takes it away.
 * @param {string} [message]
 */
export function showStatus(message) {
  const status = find("#status", HTMLElement);
  status.hidden = !message;
  status.textContent = message ?? "";
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Gives nothing, having said why, if the program cannot be had.
 * @returns {Promise<WebAssembly.Module | undefined>}
 */
export async function load() {
  if (typeof WebAssembly !== "object") {
    return void showStatus("This page needs WebAssembly, which this browser lacks or has turned off.");
  }
  try {
    find("#status span", HTMLElement).textContent = "Loading…";
    const module = await WebAssembly.compile(await download());
    files = await Files.open(reportSave);
    // The program finds them by these names.
    Object.assign(globalThis, { wireworkFiles: files, wireworkGlyph: glyph });
    showStatus();
    return module;
  } catch (error) {
    const old = error instanceof WebAssembly.CompileError;
    showStatus(old ? `This browser is too old for this page: ${error.message}` : `The page could not be loaded: ${reason(error)}`);
  }
}

/** @param {string} [problem] */
function reportSave(problem) {
  const line = document.querySelector("#unsaved");
  const message = problem && `Not saved: ${problem}. What was saved before is safe.`;
  if (line) line.textContent = message ?? "";
  else if (message) console.error(message);
}

async function download() {
  const response = await fetch(new URL("program_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // The length of a compressed file says nothing of how much there is to read.
  const length = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  const bar = find("#status progress", HTMLProgressElement);
  let read = 0;
  const counter = new TransformStream({
    transform(piece, stream) {
      read += piece.length;
      if (length) bar.value = read / length;
      stream.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
