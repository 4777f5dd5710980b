// Uses the page as a reader would, and leaves what it saw in the title.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const listed = () => all("tbody tr");
  const type = (selector, value) => {
    $(selector).value = value;
    $(selector).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const faults = () => {
    const boxes = all(".node rect, .edge text").map((part) => part.getBoundingClientRect());
    const spills = all(".node").filter((node) => node.getBBox().width > node.querySelector("rect").getBBox().width);
    return spills.length + boxes.filter((a, i) => boxes.slice(i + 1).some((b) => overlap(a, b))).length;
  };
  const top = (selector) => all(selector).sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)[0];
  const seen = {};

  seen.rows = listed().length;
  seen.entries = all(".node.entry").length;
  seen.topDependency = top(".node.dependency .name").textContent;
  seen.edge = all(".edge text").some((text) => text.textContent === "×1000");
  seen.faults = faults();

  listed()[0].click();
  seen.evidence = $("#evidence").innerText;
  seen.images = all("img").length;
  $("#evidence button").click();
  seen.closed = $("#evidence").hidden;
  top(".node.entry").dispatchEvent(new Event("click"));
  seen.pickedByNode = listed()[0].classList.contains("picked");

  const attempts = all("th button").find((button) => button.textContent === "Attempts");
  attempts.click();
  attempts.click();
  seen.leastAttempts = listed()[0].children[4].textContent;

  type("#search", "HOST7 get");
  seen.searched = listed().length;
  type("#search", "no such thing");
  seen.missed = listed().length;
  type("#search", "");
  type("#only", "findings");
  seen.withFindings = listed().length;
  type("#only", "all");

  while (!$("#more").hidden) $("#more").click();
  seen.allEntries = all(".node.entry").length;
  seen.allFaults = faults();
  document.title = encodeURIComponent(JSON.stringify(seen));
}
