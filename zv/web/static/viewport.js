// Tells the styles what they cannot measure: some heights, what a keyboard leaves, and whether more follows.

const { style } = document.documentElement;
const heights = new ResizeObserver((changes) => {
  for (const { target } of changes) style.setProperty(`--${target.id}-height`, `${target.clientHeight}px`);
});

for (const slot of document.querySelectorAll("#dock, #strip, #choice, #tracker")) heights.observe(slot);

/** Only Chrome resizes the page for a keyboard. */
function follow() {
  if (!visualViewport) return;
  const isZoomed = Math.abs(visualViewport.scale - 1) > 0.01;
  style.setProperty("--visible-top", isZoomed ? null : `${visualViewport.offsetTop}px`);
  style.setProperty("--visible-height", isZoomed ? null : `${visualViewport.height}px`);
}

visualViewport?.addEventListener("scroll", follow);
visualViewport?.addEventListener("resize", () => {
  follow();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.scrollIntoView({ block: "nearest" });
});

function noteWhetherMoreFollows() {
  const root = document.documentElement;
  root.classList.toggle("has-more", scrollY + innerHeight < root.scrollHeight - 24);
}

new ResizeObserver(noteWhetherMoreFollows).observe(document.body);
for (const event of ["scroll", "resize"]) addEventListener(event, noteWhetherMoreFollows, { passive: true });
