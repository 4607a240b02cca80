/* Runs a read-only tool from its form, with the code that an agent's call would run. */

for (const form of document.querySelectorAll("form")) {
  if (form.matches("[data-module]")) connect(form);
}

/* A site without a SITEURL is built with a relative address, which no assistant could use. */
for (const address of document.querySelectorAll("code[data-address]")) {
  address.textContent = new URL(address.textContent ?? "", document.baseURI).href;
}

/** @param {HTMLFormElement} form */
function connect(form) {
  const { module = "", running = "", failed = "", badJson = "" } = form.dataset;
  const output = /** @type {HTMLElement} */ (form.querySelector("pre"));
  const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  let failures = 0;
  let latest = 0;

  /** @param {string} text */
  function show(text, isError = false) {
    output.hidden = false;
    output.textContent = text;
    output.classList.toggle("failed", isError);
  }

  /** @param {object} input */
  async function call(input) {
    /* A browser remembers a failed import by its address. */
    const url = new URL(module, document.baseURI);
    if (failures) url.searchParams.set("retry", String(failures));
    try {
      return await (await import(url.href)).default(input);
    } catch {
      failures++;
      return { content: [{ text: failed }], isError: true };
    }
  }

  for (const control of controls) {
    control.addEventListener("input", () => {
      control.setCustomValidity(control.value && parse(control) === undefined ? badJson : "");
    });
  }

  form.addEventListener("submit", async event => {
    event.preventDefault();
    const turn = ++latest;
    const filled = controls.filter(control => control.value);
    show(running);
    const reply = await call(Object.fromEntries(filled.map(control => [control.name, parse(control)])));
    if (turn !== latest) return;
    show(
      reply?.content?.[0]?.text ?? JSON.stringify(reply, null, 2),
      Boolean(reply?.isError || reply?.error)
    );
  });
}

/**
 * A control's value in the type that the schema asks for, or undefined when it is not valid JSON.
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
function parse(control) {
  if (!("json" in control.dataset)) return control.value;
  try {
    return JSON.parse(control.value);
  } catch {
    return undefined;
  }
}
