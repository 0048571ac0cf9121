// What is wrong with the screen as it stands: clipped text, overlapping controls, controls out of reach.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isCovered = (it) => document.body.dataset.raised === "true" && it.closest("#stage");
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility() && !it.closest(".unseen") && !isCovered(it));
  const name = (it) => (it.ariaLabel || it.textContent.trim() || it.outerHTML).slice(0, 50);
  const faults = [];

  const scrolls = (it) => /auto|scroll/.test(getComputedStyle(it).overflowY);
  function visiblePart(element) {
    let { left, top, right, bottom } = element.getBoundingClientRect();
    for (let around = element.parentElement; around; around = around.parentElement) {
      const box = around.getBoundingClientRect();
      if (scrolls(around)) [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    return { left, top, right, bottom };
  }

  if (document.body.scrollHeight > innerHeight + 1) faults.push("the page scrolls as a whole");
  if (root.dataset.dialog === "menu" && root.scrollHeight > root.clientHeight + 1) faults.push("the menu scrolls");

  const controls = shown("button, .button, select, textarea, summary, input, #board").filter((it) => !it.closest("#victory"));
  const parts = controls.map(visiblePart);
  parts.forEach((one, at) =>
    parts.slice(at + 1).forEach((other, further) => {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 2 && down > 2) faults.push(`overlap: ${name(controls[at])} / ${name(controls[at + 1 + further])}`);
    }),
  );

  for (const element of shown("button, label, h1, h2, p, li, span, summary, figcaption")) {
    const style = getComputedStyle(element);
    if (style.display === "inline" || style.display === "contents" || scrolls(element)) continue;
    const isTooWide = element.scrollWidth > element.clientWidth + 1;
    const isCut = style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 3;
    if (element.textContent.trim() && (isTooWide || isCut)) faults.push(`clipped: ${name(element)}`);
  }

  const scrolled = [root, ...root.querySelectorAll("*")].filter(scrolls).map((it) => [it, it.scrollTop]);
  for (const control of shown("button, .button, select, summary, input").filter((it) => !it.closest("#level-list"))) {
    control.scrollIntoView({ block: "nearest" });
    const box = control.getBoundingClientRect();
    const isInside = box.left >= -1 && box.top >= -1 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!isInside || !(control.closest("label") ?? control).contains(hit)) faults.push(`out of reach: ${name(control)}`);
  }
  for (const [element, top] of scrolled) element.scrollTop = top;
  return faults;
};
