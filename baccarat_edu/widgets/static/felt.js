// The bettors' side of the felt: sectors along an arc, side bets, and the tray of chips.

const MAX_SECTORS_IN_AN_ARC = 7;

const fitted = (text, letters) => ({ class: text.length > letters ? "bac-long" : null });

function chipPicture(index, face) {
  return h("span", { class: `bac-chip bac-chip-${index}` }, h("span", fitted(face, 4), face));
}

// The five chips, and the one in hand.
function chipsView(felt, cancel) {
  const ghost = h("div", { class: "bac-ghost", "aria-hidden": "true", hidden: "" });
  const node = h("div", {
    class: "bac-chips",
    role: "group",
    "aria-label": "Chips",
    onclick: (event) => event.target.closest("button") || cancel(event),
  });
  let held = null;

  function hold(chip) {
    held = chip;
    for (const each of node.children) each.setAttribute("aria-pressed", each === chip);
    fill(ghost, chip?.firstChild.cloneNode(true));
    ghost.hidden = true;
  }

  function follow(event) {
    ghost.hidden = !held || event.pointerType !== "mouse";
    if (ghost.hidden) return;
    const corner = felt.getBoundingClientRect();
    const x = event.clientX - corner.x - felt.clientLeft;
    ghost.style.translate = `${x}px ${event.clientY - corner.y - felt.clientTop}px`;
  }

  function set({ chips }) {
    const chipButton = ([value, face], index) =>
      button(
        chipPicture(index, face),
        (event) => {
          const letsGo = held === event.currentTarget && event.detail < 2; // not by a double click
          hold(letsGo ? null : event.currentTarget);
          follow(event);
        },
        { class: "bac-chip-button", "aria-label": `Chip ${value}`, value },
      );
    fill(node, chips.map(chipButton));
    hold(null);
  }

  felt.addEventListener("pointermove", follow);
  // A finger "leaves" after every tap, so only a mouse lets go.
  felt.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hold(null));
  return { node, ghost, set, letGo: () => hold(null), inHand: () => held?.value ?? null };
}

// `place(bet, sector)` is called for a click on a box, and `choose(sector)` for one on a name.
function boxesView(place, choose) {
  const node = h("div", { class: "bac-boxes" });
  let parts = [];

  // A side bet's name may be a user's, so it is never used as a class.
  function box({ name, title, pays, terms }, fixedSector, names, kind = name) {
    let sector = fixedSector;
    const pile = h("span", { class: "bac-pile" });
    const node = button(
      [h("span", { class: "bac-box-title" }, title), h("span", { class: "bac-pays" }, pays), pile],
      () => place(name, sector),
      { class: `bac-box bac-${kind}`, title: `${title}. ${terms}` },
    );
    const draw = onChange(([stake, paid]) => {
      const chips = stake?.stack.map((chip) => h("i", { class: `bac-chip-${chip}` }));
      const text = paid ? stake.gain : stake?.amount;
      const stack = !paid && h("span", { class: "bac-stack" }, chips);
      fill(pile, stake && [stack, h("b", fitted(text, paid ? 8 : 5), text)]);
      pile.classList.toggle("bac-paid", paid);
      node.classList.toggle("bac-holds", Boolean(stake));
      const holds = stake && (paid ? `last gained ${stake.gain}` : `holds ${stake.amount}`);
      const words = [title, `sector ${sector}`, names?.[sector], holds, pays && `pays ${pays}`];
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
    parts.push(({ stakes, paid, inUse }) => {
      sector = fixedSector ?? inUse;
      const stake = stakes[`${sector} ${name}`];
      draw([stake, paid && Boolean(stake), sector]);
    });
    return node;
  }

  function namePlate(sector, name) {
    const balance = h("span");
    const side = h("small");
    const node = button([h("bdi", {}, name), balance, side], () => choose(sector), {
      class: "bac-name",
      title: name,
    });
    parts.push(({ balances, sides, inUse }) => {
      side.textContent = sides[sector];
      balance.textContent = balances[sector];
      node.setAttribute("aria-pressed", sector === inUse);
    });
    return node;
  }

  function arc(sectors, { boxes, names }) {
    const middle = (sectors.length - 1) / 2;
    const drawn = sectors.map((sector, index) =>
      h(
        "div",
        { class: "bac-sector", style: `--place:${middle - index}` },
        h("div", { class: "bac-number", "aria-hidden": "true" }, sector),
        boxes.map((each) => box(each, sector, names)),
        names?.[sector] && namePlate(sector, names[sector]),
      ),
    );
    return h("div", { class: "bac-arc", style: `--sectors:${sectors.length}` }, drawn);
  }

  // Without `allSectors` there are three boxes, which stand for the sector in use.
  function set(setting, allSectors) {
    const { sectors, boxes, side_boxes, names } = setting;
    const half = Math.ceil(sectors.length / 2);
    const rows =
      sectors.length > MAX_SECTORS_IN_AN_ARC
        ? [sectors.slice(0, half), sectors.slice(half)]
        : [sectors];
    parts = [];
    const row = (className, title, shown) => {
      const owner = h("bdi", { class: "bac-owner" });
      parts.push(({ inUse }) => fill(owner, names ? `${title}: ${names[inUse]}` : title));
      return h("div", { class: className }, owner, shown);
    };
    const sideBets = side_boxes.map((each) => box(each, null, names, "side"));
    fill(
      node,
      allSectors
        ? rows.map((each) => arc(each, setting))
        : row("bac-three", names && "Bets", boxes.map((each) => box(each, null, names))),
      sideBets.length && row("bac-side-bets", "Side bets", sideBets),
    );
  }

  return { node, set, show: (money) => parts.forEach((part) => part(money)) };
}
