// The first page: the set-up form follows its own choices, and taps left waiting are sent.
import { keepDraft } from "./draft.js";
import { Outbox, unpack } from "./table/outbox.js";
import "./page.js";

const COMPASS = ["North", "East", "South", "West"];
const form = document.getElementById("setup");

const chosenRules = () => form.querySelector("[name=rules]:checked")?.dataset ?? { target: "", carried: "" };

function follow(event) {
  const { table, target, target_typed: typed, dealer } = form.elements;
  const [sides, size] = table.value.split("x").map(Number);
  const seats = sides * size;
  [...dealer.options].slice(1).forEach((option, seat) => {
    const input = form.elements[`seat${seat}`];
    input.placeholder = seats === COMPASS.length && seat < seats ? COMPASS[seat] : `Seat ${seat + 1}`;
    option.text = input.value.trim() || input.placeholder;
    option.hidden = option.disabled = seat >= seats && !option.selected;
  });
  if (event?.target === target) typed.value = "yes";
  if (!typed.value) target.value = chosenRules().carried;
  target.placeholder = chosenRules().target;
}

async function send(line) {
  const outbox = new Outbox(line.dataset.match);
  let sentAny = false;
  for (const entry of outbox.waiting) {
    const answer = await outbox.send(entry).then(async (response) => unpack(await response.text()), () => null);
    if (!answer) break;
    outbox.answered(entry, answer.plan.refusal);
    sentAny = true;
  }
  if (sentAny) {
    // Only this line is renewed: a reload would empty a set-up that is half typed.
    const page = new DOMParser().parseFromString(await fetch(location.href).then((answer) => answer.text()).catch(() => ""), "text/html");
    const fresh = page.querySelector(`[data-match="${line.dataset.match}"]`) ?? line;
    line.replaceChildren(...fresh.cloneNode(true).childNodes);
  }
  if (outbox.entries.length) line.querySelector("small").prepend("Taps are waiting on this phone · ");
}

if (form) {
  form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // On a slow connection, typing can begin before this script arrives.
  const { target, target_typed: typed } = form.elements;
  if (target.value && target.value !== chosenRules().carried) typed.value = "yes";
  form.addEventListener("input", follow);
  keepDraft(form);
  follow();
}
document.querySelectorAll("[data-match]").forEach(send);
// A page kept for the Back button holds a spent form and yesterday's list.
addEventListener("pageshow", (event) => event.persisted && location.reload());
