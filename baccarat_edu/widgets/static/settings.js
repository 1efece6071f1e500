// The laboratory's forms: the settings of the rules, and the search.

const select = (options, attributes = {}) =>
  h("select", attributes, options.map(([value, title]) => h("option", { value }, title)));

const field = (title, input, name = "") => h("label", { "data-setting": name }, title, input);

function settingsView(model, send, inTurn) {
  const { names } = model.get("state");
  const text = () => h("input", { type: "text", spellcheck: "false" });
  const named = select([["", "your own"], ...names.map((name) => [name, name])]);
  named.firstChild.disabled = true;
  const inputs = [
    ["named", "Named rules", named],
    ["decks", "Decks (or “endless”)", text()],
    ["naturals", "Naturals", select([["8 9", "8 and 9"], ["9", "9 only"], ["8", "8 only"], ["", "none"]])],
    ["banker_commission", "Banker commission, %", text()],
    ["player_commission", "Player commission, %", text()],
    ["tie_pays", "Tie pays, to 1", text()],
    ["tie_returns_stake", "On a tie, other bets", select([["yes", "are returned"], ["no", "lose"]])],
    ["ranks", "Ranks in a deck", text()],
  ];
  const draws = inputs.map(([name, , input]) => {
    const inForce = () => model.get("state").settings[name];
    input.addEventListener("change", () => {
      const sent = input.value;
      send("set", { name, text: sent });
      // It may have been refused, or lost.
      inTurn(() => input.value === sent && (input.value = inForce()), { always: true });
    });
    // Only when its own rule changes, or it would erase what is being typed.
    const draw = onChange((value) => (input.value = value));
    return () => draw(inForce());
  });
  const fields = inputs.map(([name, title, input]) => field(title, input, name));
  return {
    node: panel("Other rules", h("div", { class: "bac-settings" }, fields)),
    show: () => draws.forEach((draw) => draw()),
  };
}

function searchView({ bets }, onSearch) {
  const goal = select([["best", "best"], ["worst", "worst"], ["fair", "fairest"]]);
  const bet = select(bets);
  bet.value = "banker";
  const limit = select([...[1, 2, 3, 4, 5, 10, 20].map((count) => [count, count]), ["", "any"]]);
  const search = () => onSearch({ bet: bet.value, goal: goal.value, limit: Number(limit.value) || null });
  return panel(
    "Search every drawing table",
    h(
      "div",
      { class: "bac-row bac-search" },
      field("Goal", goal),
      field("For a bet on", bet),
      field("Most changes", limit),
      button("Search", singly(search), { class: "bac-button bac-primary" }),
    ),
  );
}
