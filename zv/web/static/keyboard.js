// Tells the styles which part of the window an on-screen keyboard leaves. Only Chrome resizes the page for it.

function follow() {
  if (!visualViewport) return;
  const { style } = document.documentElement;
  const isZoomed = Math.abs(visualViewport.scale - 1) > 0.01;
  style.setProperty("--visible-top", isZoomed ? null : `${visualViewport.offsetTop}px`);
  style.setProperty("--visible-height", isZoomed ? null : `${visualViewport.height}px`);
}

visualViewport?.addEventListener("scroll", follow);
visualViewport?.addEventListener("resize", () => {
  follow();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.scrollIntoView({ block: "nearest" });
});
