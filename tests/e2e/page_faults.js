// What is too small, out of sight or on top of something else, on the page in front.
() => {
  const faults = [];
  const front = document.querySelector(".modal") ?? document.getElementById("base");
  const shown = (selector) => [...front.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) => one.ariaLabel ?? one.textContent.trim().replace(/\s+/g, " ").slice(0, 20);
  const box = (one) => one.getBoundingClientRect();

  for (const one of shown(":not(svg *, .unseen, option)")) {
    const hasText = [...one.childNodes].some((node) => node instanceof Text && node.data.trim());
    const least = one.matches("input, select") ? 16 : hasText ? 13 : 0;
    if (parseFloat(getComputedStyle(one).fontSize) < least) faults.push(`small text: ${name(one)}`);
  }
  for (const one of shown("button, a, input, select")) {
    const next = one.matches(".card") && one.nextElementSibling && box(one.nextElementSibling);
    if (Math.min(box(one).width, box(one).height) < 43.9) faults.push(`small control: ${name(one)}`);
    if (next && next.y === box(one).y && next.x - box(one).x < 39.9) faults.push(`narrow card: ${name(one)}`);
  }
  if (document.documentElement.scrollWidth > visualViewport.width + 1 || visualViewport.scale < 1) faults.push("too wide");
  for (const one of shown("#hand .card, #dock button, #felt .plate, .qr, .tv #page > *")) {
    if (box(one).bottom > innerHeight + 1 || box(one).right > innerWidth + 1) faults.push(`out of sight: ${name(one)}`);
  }
  const prompt = front.querySelector("#prompt");
  if (prompt?.scrollHeight > prompt?.clientHeight + 1 && innerHeight > innerWidth) faults.push("the prompt is cut off");
  const things = shown(".plate, .seat .card, #corners button, #hand > *, #dock .tools");
  for (const [at, one] of things.entries()) {
    for (const other of things.slice(at + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (Math.min(across, down) > 8) faults.push(`${name(one)} under ${name(other)}`);
    }
  }
  return faults;
}
