// Small helps for forms. Every page works without them.
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const keyOf = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();
const seatsOf = (form) => $$("input[list=regulars]", form).filter((input) => input.offsetParent);

export function markSeated() {
  for (const chip of $$("[data-player]")) {
    chip.ariaPressed = seatsOf(chip.form).some((seat) => keyOf(seat.value) === keyOf(chip.textContent));
  }
}

// A tap seats a known player in the first free seat, and a second tap frees it.
function seat(chip) {
  const seats = seatsOf(chip.form);
  const taken = seats.find((input) => keyOf(input.value) === keyOf(chip.textContent));
  const free = seats.length === 1 ? seats[0] : seats.find((input) => !input.value.trim());
  if (taken) taken.value = "";
  else if (free) free.value = chip.textContent;
  chip.form.dispatchEvent(new Event("input", { bubbles: true }));
}

function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is missing on plain HTTP, where this still works.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

addEventListener("input", markSeated);
addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());
addEventListener("click", ({ target }) => {
  if (target.matches("[data-player]")) seat(target);
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-print]")) print();
});
document.documentElement.classList.add("script");
markSeated();
