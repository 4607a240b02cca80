/* What must happen before the first paint, and so blocks it: the colour scheme, and the `js` class. */
{
  const SCHEMES = ["auto", "light", "dark"];
  const KEY = "learn-scheme";
  const root = document.documentElement;

  /** @param {string | null} scheme */
  const apply = scheme => {
    root.dataset.scheme = SCHEMES.find(known => known === scheme) ?? "auto";
  };

  const restore = () => {
    try {
      apply(localStorage.getItem(KEY));
    } catch {
      apply(root.dataset.scheme ?? null);
    }
  };

  const advance = () => {
    const next = SCHEMES[(SCHEMES.indexOf(root.dataset.scheme ?? "") + 1) % SCHEMES.length];
    apply(next);
    try {
      localStorage.setItem(KEY, next);
    } catch {
      /* Storage is blocked, so the choice lasts for this page only. */
    }
  };

  restore();
  addEventListener("storage", restore);
  addEventListener("pageshow", restore);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".scheme-switch")) advance();
  });

  /* A page opened from disk cannot load modules, so their controls stay hidden. */
  root.classList.toggle("js", location.protocol !== "file:");
}
