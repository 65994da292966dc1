// The entry point.
document.currentScript?.closest("svg")?.classList.add("scripted");
