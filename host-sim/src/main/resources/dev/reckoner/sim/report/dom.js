/* exported element, button */
// Content goes into the page through textContent only.
"use strict";

function element(parent, tag, text, className) {
  const child = parent.appendChild(document.createElement(tag));
  if (text) child.textContent = text;
  if (className) child.className = className;
  return child;
}

function button(parent, text, meaning, action) {
  const child = element(parent, "button", text);
  child.title = child.ariaLabel = meaning;
  child.addEventListener("click", action);
}
