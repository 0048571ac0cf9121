// Chooses the language, and puts its words into the page. Python takes the same catalogue from here.
const KEY = "pushpath language";
const english = JSON.parse(document.getElementById("words").textContent);

// Each is named in itself. The catalogue is static/words/TAG.json.
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文" };
export const words = { ...english };

function preferred() {
  try {
    if (localStorage.getItem(KEY) in LANGUAGES) return localStorage.getItem(KEY);
  } catch {
    // Storage is refused: the browser's language serves.
  }
  const like = (wanted) => Object.keys(LANGUAGES).find((tag) => tag.split("-")[0] === wanted.split("-")[0]);
  return navigator.languages.map(like).find(Boolean) ?? "en";
}

// On Apple's keyboards, shortcuts take Cmd where others take Ctrl.
const withOwnKey = (text) => (/Mac|iPhone|iPad/.test(navigator.platform) ? text.replace("Ctrl+", "Cmd+") : text);

function fill() {
  for (const root of [document, ...[...document.querySelectorAll("template")].map((it) => it.content)]) {
    for (const target of root.querySelectorAll("[data-word]")) target.textContent = words[target.dataset.word];
    for (const target of root.querySelectorAll("[data-words]")) {
      for (const [name, code] of target.dataset.words.split(" ").map((pair) => pair.split(":"))) {
        target.setAttribute(name, withOwnKey(words[code]));
      }
    }
  }
}

// English is in the page itself, so there are words even if nothing else arrives.
async function speak(tag) {
  const fetched = tag !== "en" && (await fetch(`static/words/${tag}.json`).then((it) => it.json()).catch(() => null));
  const catalogue = fetched || english;
  Object.assign(words, catalogue);
  document.documentElement.lang = fetched ? tag : "en";
  document.getElementById("words").textContent = JSON.stringify(catalogue);
  for (const menu of document.querySelectorAll("[data-languages]")) menu.value = document.documentElement.lang;
  fill();
  dispatchEvent(new Event("pushpath:words"));
}

for (const menu of document.querySelectorAll("[data-languages]")) {
  menu.append(...Object.entries(LANGUAGES).map(([tag, name]) => Object.assign(new Option(name, tag), { lang: tag })));
  menu.addEventListener("change", async () => {
    await speak(menu.value);
    try {
      localStorage.setItem(KEY, menu.value);
    } catch {
      // The choice lasts as long as the tab.
    }
  });
}

await speak(preferred());
