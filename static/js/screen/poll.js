// Keeps the big screen current. A TV's browser is years behind a phone's, so this is a plain script
// that shares nothing with the table's modules and uses nothing newer than 2016.
(function () {
  const TIMEOUT_MS = 8000;
  const RETRY_MS = 3000;

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string} name */
  const told = (name) => byId("scores").getAttribute(`data-${name}`) || "";

  /** @param {string} html */
  function show(html) {
    const release = told("release");
    byId("shown").innerHTML = html;
    if (told("release") !== release) return location.replace(told("here"));
    const spoken = byId("announcement");
    if (spoken.textContent !== told("announcement")) spoken.textContent = told("announcement");
  }

  /** @param {XMLHttpRequest} answer */
  function settle(answer) {
    // A proxy or a hotel's network may answer with a page of its own.
    const hasScores = answer.status === 200 && answer.responseText.includes('id="scores"');
    const isCurrent = hasScores || answer.status === 204;
    const isShutOut = answer.status === 404;
    if (hasScores) show(answer.responseText);
    if (isCurrent || isShutOut) {
      byId("shown").hidden = isShutOut;
      byId("shut-out").hidden = !isShutOut;
    }
    byId("behind").hidden = isCurrent || isShutOut;
    if (isCurrent) goOn();
    else setTimeout(poll, RETRY_MS);
  }

  function poll() {
    if (document.hidden) return goOn();
    const request = new XMLHttpRequest();
    request.open("GET", told("poll"));
    request.setRequestHeader("HX-Request", "true");
    request.timeout = TIMEOUT_MS;
    request.onloadend = () => settle(request);
    request.send();
  }

  function goOn() {
    if (told("next")) return location.replace(told("next"));
    // So that a reload keeps to the same game.
    if (location.pathname + location.search !== told("here")) history.replaceState(null, "", told("here"));
    setTimeout(poll, Number(told("poll-seconds")) * 1000);
  }

  goOn();
})();
