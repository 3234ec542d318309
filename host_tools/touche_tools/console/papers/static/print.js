document.getElementById("print").addEventListener("click", () => print());

const overflows = (card) =>
  card.lastElementChild.getBoundingClientRect().bottom >
  card.getBoundingClientRect().bottom - parseFloat(getComputedStyle(card).paddingBottom) + 1;

// All are measured before any is changed, so that each step lays the page out once.
let full = [...document.querySelectorAll(".cards article")];
for (let points = 8.5; points >= 5; points -= 0.5) {
  full = full.filter(overflows);
  for (const card of full) card.style.fontSize = `${points}pt`;
}
