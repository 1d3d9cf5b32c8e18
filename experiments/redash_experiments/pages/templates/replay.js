const byId = (id) => document.getElementById(id);
const last = fight.steps.length - 1;
const words = (name) => name.replaceAll("_", " ");
let place = 0;

// Children that are strings become text, so no name is ever read as markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function row(heading, cells, tag = "td") {
  return element("tr", element("th", heading), ...cells.map((cell) => element(tag, String(cell))));
}

// Each step holds only what its fighter has learned since it last chose.
function viewAt(end) {
  const values = fight.features.map(() => 0);
  for (const step of fight.steps.slice(0, end + 1)) {
    if (step.who !== fight.steps[end].who) continue;
    for (const [feature, value] of step.learned) values[feature] = value;
  }
  return new Map(fight.features.map((name, feature) => [name, values[feature]]));
}

function showDecision(step) {
  byId("view").hidden = place === last;
  if (place === last) {
    byId("decision").replaceChildren(element("b", fight.story.at(-1) ?? ""));
    return;
  }
  const who = fight.fighters[step.who];
  const view = viewAt(place);
  const set = [...view].filter(([name, value]) => value && !fight.blocks.includes(name.split(".")[0]));
  const shown = set.filter(([name]) => name.startsWith("shown.")).map(([name]) => words(name.slice(6)));
  const sight = step.blind ? "Cannot see the foe's choice." : shown.length ? `Sees ${shown}.` : "";
  const secret = fight.steps[place + 1].blind ? ", in secret." : ".";
  byId("decision").replaceChildren(
    element("p", element("b", who), ` (${words(step.kind)}) chooses `, element("b", words(step.choice)), secret),
    element("p", sight),
    element("p", element("small", `Could choose: ${step.legal.map(words).join(", ")}`)),
  );
  byId("view").firstChild.textContent = `Everything that ${who} sees`;
  byId("common").textContent = set.map(([name, value]) => `${name} ${value}`).join(", ");
  byId("blocks").replaceChildren(
    row("", fight.blocks, "th"),
    ...fight.blockFeatures.map((name) => row(name, fight.blocks.map((block) => view.get(`${block}.${name}`)))),
  );
}

function showStory(step) {
  const [count, ending] = step.told;
  const lines = [...fight.story.slice(0, Math.max(0, count - 1)), ending];
  const old = place ? fight.steps[place - 1].told[0] : 0;
  const story = byId("story");
  const earlier = lines.slice(0, old).map((line) => `${line}\n`).join("");
  story.replaceChildren(earlier, element("mark", lines.slice(old).join("\n")));
  story.scrollTop = story.scrollHeight;
}

function go(wanted) {
  place = Math.max(0, Math.min(last, wanted));
  const step = fight.steps[place];
  byId("slider").value = place;
  byId("place").textContent = `Step ${place + 1} of ${last + 1}`;
  byId("picture").innerHTML = step.shapes.map((shape) => fight.shapes[shape]).join("");
  byId("pools").replaceChildren(...step.pools.map((pools, who) => row(fight.fighters[who], [pools])));
  showDecision(step);
  showStory(step);
}

function nextRound() {
  const found = fight.steps.findIndex((step) => step.round > fight.steps[place].round);
  return found < 0 ? last : found;
}

byId("first").onclick = () => go(0);
byId("back").onclick = () => go(place - 1);
byId("next").onclick = () => go(place + 1);
byId("round").onclick = () => go(nextRound());
byId("last").onclick = () => go(last);
byId("slider").max = last;
byId("slider").oninput = (event) => go(Number(event.target.value));
document.onkeydown = (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && event.target !== byId("slider")) go(place + move);
};
go(0);
