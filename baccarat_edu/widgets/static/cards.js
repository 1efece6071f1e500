// A playing card as SVG, from {rank, suit, name}. Suits are paths, so no font is needed for them.

const SUIT_PATHS = {
  "♠": "M0-10C4-4 9-2 9 3C9 8 3 8 1 5L3 10H-3L-1 5C-3 8-9 8-9 3C-9-2-4-4 0-10Z",
  "♥": "M0 10C-3 5-9 1-9-4C-9-10-2-11 0-5C2-11 9-10 9-4C9 1 3 5 0 10Z",
  "♦": "M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z",
  "♣": "M-2.6-1.6A4.6 4.6 0 1 1 2.6-1.6A4.6 4.6 0 1 1 1 4.5L3 10H-3L-1 4.5A4.6 4.6 0 1 1-2.6-1.6Z",
};
const sides = (...rows) => rows.flatMap((y) => [[-1, y], [1, y]]);
const middle = (...rows) => rows.map((y) => [0, y]);
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};
const HEADDRESSES = {
  K: "M-15-8L-18-30L-8-19L0-34L8-19L18-30L15-8Z",
  Q: "M-14-8L-18-25Q-9-14-6-28Q0-16 6-28Q9-14 18-25L14-8Z",
  J: "M-15-8Q-17-25 0-25Q9-34 19-31Q12-27 11-21Q16-16 15-8Z",
};

function cardPicture({ rank, suit, name }) {
  const pip = (x, y, size, turned = false) =>
    suit &&
    h("path", {
      d: SUIT_PATHS[suit],
      transform: `translate(${x} ${y}) scale(${size}) rotate(${turned ? 180 : 0})`,
    });
  const letter = (x, y, size) =>
    h("text", { x, y, "font-size": size, "letter-spacing": rank === "10" ? -2.5 : 0 }, rank);
  const corner = (angle) =>
    h("g", { transform: `rotate(${angle})` }, letter(-37, -46, 23), pip(-37, -34, 0.7));

  let centre;
  if (!suit) centre = [letter(0, 17, 48)];
  else if (rank in PIPS) centre = PIPS[rank].map(([x, y]) => pip(x * 16, y * 39, 1, y > 0));
  else if (rank in HEADDRESSES) {
    centre = [
      h("rect", { x: -25, y: -46, width: 50, height: 92, rx: 4, class: "bac-court" }),
      h("path", { d: HEADDRESSES[rank], class: "bac-headdress" }),
      pip(0, 17, 1.7),
    ];
  } else centre = [pip(0, 0, 2.5)];

  const colour = suit === "♥" || suit === "♦" ? "bac-red" : "";
  return h(
    "svg",
    { class: `bac-card ${colour}`, viewBox: "-50 -70 100 140", role: "img", "aria-label": name },
    h("rect", { x: -49.5, y: -69.5, width: 99, height: 139, rx: 8, class: "bac-paper" }),
    corner(0),
    corner(180),
    centre,
  );
}

// Player's and Banker's places on the felt.
function handsView() {
  const places = {};
  for (const [name, title] of [["player", "Player"], ["banker", "Banker"]]) {
    const total = h("span", { class: "bac-total" });
    const cards = h("div", { class: "bac-cards" });
    const node = h(
      "div",
      { class: `bac-hand bac-${name}`, role: "group", "aria-label": `${title}'s hand` },
      h("div", { class: "bac-hand-title" }, title, total),
      cards,
    );
    places[name] = { node, total, cards };
  }
  return {
    node: h("div", { class: "bac-hands" }, places.player.node, places.banker.node),
    clear() {
      for (const { node, total, cards } of Object.values(places)) {
        node.classList.remove("bac-won");
        fill(total);
        fill(cards);
      }
    },
    add({ hand, card, total }) {
      places[hand].cards.append(cardPicture(card));
      places[hand].total.textContent = total;
    },
    crown: (winner) => places[winner]?.node.classList.add("bac-won"),
  };
}
