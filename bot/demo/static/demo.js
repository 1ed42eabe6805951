// What the demo adds to simcord's page: links and a menu that open other places, a line about who is here,
// buttons that skip ahead in time, and timestamps that count down. Its server is in simulator_page.py.

const DISCORD = "https://discord.com/";
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const $ = (id) => document.getElementById(id);

const header = document.querySelector(".channel-header");
header.insertAdjacentHTML("afterbegin", `<a id="demo-back" hidden></a>`);
header.insertAdjacentHTML("beforeend", `
  <details id="demo-menu"><summary>Threads</summary><nav id="demo-places" aria-label="Threads and DM"></nav></details>`);
header.insertAdjacentHTML("afterend", `
  <p id="demo-line"><span id="demo-moderator"></span><button id="demo-invite" type="button" hidden></button></p>
  <p id="demo-time"><span id="demo-now"></span><span>Skip
    <button type="button" data-skip="hour">an hour</button> or <button type="button" data-skip="day">a day</button></span></p>`);

// Links. A place is written PLACE/MESSAGE, or PLACE/ for its last message.

function linkTo(link, place) {
  link.href = `/?place=${place}${location.hash}`;
  link.dataset.place = place;
  link.removeAttribute("target");
}

function keepLinksHere() {
  for (const link of document.querySelectorAll(`a[href^="${DISCORD}"]`)) {
    const [, kind, , place, message = ""] = link.pathname.split("/");
    if (kind === "channels" && place) linkTo(link, `${place}/${message}`);
    else link.removeAttribute("href");
  }
}

/** By simcord's form that jumps to a message, which waits for any action under way. */
function open(place) {
  $("message-exact-id").value = place;
  $("message-exact-form").dispatchEvent(new Event("submit", { cancelable: true }));
  $("message-exact-id").value = "";
  // simcord does not scroll to the message that it last jumped to.
  document.querySelector(`article[data-message-id="${CSS.escape(place.split("/")[1] ?? "")}"]`)?.scrollIntoView();
}

const placeInAddress = () => new URLSearchParams(location.search).get("place");

new MutationObserver(keepLinksHere).observe(document.body, { childList: true, subtree: true });
window.addEventListener("popstate", () => open(placeInAddress() ?? $("demo-back").dataset.place));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-place]");
  if (link || !event.target.closest("#demo-menu")) $("demo-menu").open = false;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  open(link.dataset.place);
});

// The header, and the line under it.

const pingsSeen = new Map(); // The id of the last one, by viewer and place.
let lastDrawn = "";

function drawPlaces({ places, viewer, here }) {
  const [home] = places;
  linkTo($("demo-back"), `${home.id}/`);
  $("demo-back").textContent = `‹ ${home.name}`;
  $("demo-back").hidden = here === home.id;
  const links = places.map(({ id, name, ping }) => {
    if (id === here) pingsSeen.set(`${viewer}/${id}`, ping);
    const link = document.createElement("a");
    linkTo(link, `${id}/`);
    link.textContent = name;
    link.ariaCurrent = id === here ? "page" : null;
    if (BigInt(ping) > BigInt(pingsSeen.get(`${viewer}/${id}`) ?? 0)) {
      link.className = "pinged";
      link.title = "You were pinged here";
    }
    return link;
  });
  $("demo-places").replaceChildren(...links);
}

function drawLine({ moderator, members }) {
  $("demo-moderator").textContent = `${moderator} is the moderator.`;
  $("demo-invite").textContent = members ? "Simulated members are in" : "Add simulated members";
  $("demo-invite").disabled = members;
  $("demo-invite").hidden = false;
}

/** simcord does not mark the relative timestamps. They are those with no time of day and no year. */
function countDown(now) {
  const format = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  for (const time of document.querySelectorAll("time.discord-timestamp[datetime]")) {
    if (/\d:\d|\d{4}/.test(time.textContent)) continue;
    const seconds = (new Date(time.dateTime) - new Date(now)) / 1000;
    const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
    const text = format.format(Math.round(seconds / length), unit);
    time.ariaLive = "off";
    if (time.textContent !== text) time.textContent = text;
  }
}

// The server.

function ask(path, method = "GET") {
  const headers = { "X-Simcord-Capability": location.hash.slice(1), "X-Simcord-Context": window.simcordPreview.contextId };
  return fetch(path, { method, headers }).catch(() => null); // simcord's page says so if the server has gone.
}

async function followNews() {
  const response = await ask("/demo/news");
  if (response?.ok) {
    const { now, ...news } = await response.json();
    countDown(now);
    $("demo-now").textContent = new Date(now).toLocaleString("en-US", { weekday: "short", hour: "numeric", minute: "2-digit" });
    if (JSON.stringify(news) !== lastDrawn) {
      lastDrawn = JSON.stringify(news);
      drawPlaces(news);
      drawLine(news);
    }
  }
  setTimeout(followNews, 500);
}

$("demo-invite").addEventListener("click", () => ask("/demo/members", "POST"));
for (const button of document.querySelectorAll("[data-skip]")) {
  button.addEventListener("click", async () => {
    button.disabled = true;
    await ask(`/demo/skip/${button.dataset.skip}`, "POST");
    button.disabled = false;
  });
}

while (!window.simcordPreview?.contextId) await new Promise((resolve) => setTimeout(resolve, 50));
if (placeInAddress()) open(placeInAddress());
followNews();
