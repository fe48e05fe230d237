// Show only the items that hold every word typed. Without this script, the page shows them all.
const search = document.getElementById("search");
const folded = text => text.normalize("NFKC").toLowerCase();
const items = [...document.querySelectorAll(".item")].map(item => [item, folded(item.textContent)]);

function filter(typed) {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  for (const [item, text] of items) item.hidden = !words.every(word => text.includes(word));
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector(".item:not([hidden])");
  }
  const found = items.filter(([item]) => !item.hidden).length;
  search.querySelector("output").value = words.length ? `${found} of ${items.length}` : "";
}

if (search) {
  const input = search.querySelector("input");
  search.hidden = false;
  input.addEventListener("input", () => filter(input.value));
  // A link's target may be filtered out, or folded.
  addEventListener("click", event => {
    const link = event.target.closest("a[href^='#']");
    const target = link && document.getElementById(link.getAttribute("href").slice(1));
    if (target?.closest("[hidden]")) filter((input.value = ""));
    target?.closest("details")?.setAttribute("open", "");
  });
}
