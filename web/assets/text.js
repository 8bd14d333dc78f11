// A worklet lacks these two, which the program's bindings use for strings.

Object.assign(globalThis, {
  TextDecoder: globalThis.TextDecoder ?? class {
    decode(bytes = new Uint8Array()) {
      return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
    }
  },
  TextEncoder: globalThis.TextEncoder ?? class {
    encode(text = "") {
      const pieces = encodeURIComponent(text).match(/%..|./g) ?? [];
      return Uint8Array.from(pieces, (piece) => (piece.length > 1 ? parseInt(piece.slice(1), 16) : piece.charCodeAt(0)));
    }
  },
});

export {};
