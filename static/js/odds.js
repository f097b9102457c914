// An odds page keeps its numbers in the address, so that it can be reloaded and shared.
document.addEventListener("htmx:after:swap", () => {
  const link = document.getElementById("these-numbers");
  if (link) history.replaceState(null, "", link.href);
});
