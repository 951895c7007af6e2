// Says so if the page's scripts do not arrive. It imports nothing, so that it needs none of them.

(() => {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  // The browser has this import under way already, or remembers that it failed.
  import(main.src).catch((error) => {
    const heading = document.querySelector("#verdict h1");
    const progress = document.querySelector("#verdict progress");
    if (!heading || !progress) return;
    heading.textContent = "The page did not load";
    progress.replaceWith(`One of its scripts is missing or broken (${error.message}).`);
    document.body.ariaBusy = "false";
  });
})();
