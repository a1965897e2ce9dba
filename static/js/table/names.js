// A name that the stylesheet cuts to fit, as the `shortened` filter writes it.

/** @param {string[]} pieces */
export function shortened(pieces) {
  const name = Object.assign(document.createElement("span"), { className: "name" });
  for (const [place, textContent] of pieces.entries()) {
    const isRest = place > 0 && place % 2 === 0 && pieces[place - 1] !== " & ";
    name.append(Object.assign(document.createElement("span"), { className: isRest ? "rest" : "", textContent }));
  }
  if (pieces.some((piece, place) => place % 2 && piece !== " & ")) {
    name.setAttribute("role", "img");
    name.setAttribute("aria-label", pieces.join(""));
  }
  return name;
}
