// Tells the styles what they cannot measure: the heights of some slots, and what an on-screen keyboard leaves.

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
