// A name that the stylesheet cuts to fit, as the `shortened` filter writes it.

/** @param {string[]} pieces */
export function shortened(pieces) {
  const name = Object.assign(document.createElement("span"), { className: "name" });
  name.append(...pieces.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
  if (pieces.some((piece, place) => place % 2 && piece !== " & ")) {
    name.setAttribute("role", "img");
    name.setAttribute("aria-label", pieces.join(""));
  }
  return name;
}
