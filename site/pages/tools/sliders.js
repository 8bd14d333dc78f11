/** @typedef {{ name: string, value: number, from: number, to: number }} Numeric A `let`, and where its number is. */

/**
 * Shows a slider for each number, from a quarter of its value to four times it. That of a zero goes from -1 to 1.
 * @param {HTMLElement} parent
 * @param {Numeric[]} numbers
 * @param {(change: { from: number, to: number, insert: string }) => void} edit
 */
export function showSliders(parent, numbers, edit) {
  parent.replaceChildren(...numbers.map((number) => {
    const [label, name, shown] = ["label", "span", "span"].map((tag) => document.createElement(tag));
    const slider = Object.assign(document.createElement("input"), { type: "range", min: "-1", max: "1", step: "0.01", value: "0" });
    [name.textContent, shown.textContent, slider.ariaLabel] = [number.name, String(number.value), number.name];
    slider.oninput = () => {
      const place = slider.valueAsNumber, moved = number.value ? number.value * 4 ** place : place;
      const insert = String(place === 0 ? number.value : Number(moved.toPrecision(3)));
      const { from, to } = number, growth = insert.length - (to - from);
      for (const other of numbers) {
        if (other.from > from) other.from += growth;
        if (other.to >= to) other.to += growth;
      }
      shown.textContent = insert;
      edit({ from, to, insert });
    };
    label.append(name, slider, shown);
    return label;
  }));
}
