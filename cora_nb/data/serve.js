// The page of `cora serve`. The server renders each result as escaped HTML; everything else is set as text.

const SEVERITY_ORDER = ["synthetic", "mixed", "declared", "inconclusive", "error", "genuine"];
const MAX_RECORDING_SECONDS = 300;
const SEEK_STEP_SECONDS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

const getElement = (id) => document.getElementById(id);
const announce = (text) => (getElement("announcement").textContent = text);

function formatTime(seconds) {
  const hours = Math.floor(seconds / 3600);
  const [minutes, rest] = [Math.floor(seconds / 60) % 60, String(Math.floor(seconds) % 60).padStart(2, "0")];
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

// Players

function connectPlayer(player) {
  const audio = player.querySelector("audio");
  if (!audio) return;
  const [slider, toggle, playhead] = ["input", ".toggle", ".playhead"].map((selector) => player.querySelector(selector));
  const duration = Number(slider.max);
  let stopTime = Infinity;

  function drawPosition() {
    slider.value = audio.currentTime;
    slider.setAttribute("aria-valuetext", `${formatTime(audio.currentTime)} of ${formatTime(duration)}`);
    playhead.setAttribute("transform", `translate(${(1000 * audio.currentTime) / duration})`);
    player.querySelector(".position").textContent = formatTime(audio.currentTime);
    if (audio.currentTime >= stopTime) audio.pause();
  }
  function animate() {
    drawPosition();
    if (!audio.paused) requestAnimationFrame(animate);
  }
  function seek(startTime, endTime = Infinity) {
    audio.currentTime = Math.min(Math.max(startTime, 0), duration);
    stopTime = endTime;
    drawPosition();
  }
  function showState() {
    player.classList.toggle("is-playing", !audio.paused);
    toggle.setAttribute("aria-label", audio.paused ? "Play" : "Pause");
  }
  const play = () => audio.play().catch(showState); // It is rejected if a pause comes first.

  audio.addEventListener("play", () => {
    for (const other of document.querySelectorAll("audio")) if (other !== audio) other.pause();
    showState();
    animate();
  });
  audio.addEventListener("pause", showState);
  audio.addEventListener("timeupdate", drawPosition); // A hidden tab gets no animation frames.
  toggle.addEventListener("click", () => {
    stopTime = Infinity;
    if (audio.paused) play();
    else audio.pause();
  });
  slider.addEventListener("input", () => seek(Number(slider.value)));
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in SEEK_STEP_SECONDS)) return;
    event.preventDefault();
    seek(audio.currentTime + SEEK_STEP_SECONDS[event.key]);
  });
  for (const button of player.querySelectorAll(".play-span")) {
    button.addEventListener("click", () => {
      seek(Number(button.dataset.start), Number(button.dataset.end));
      play();
    });
  }
}

async function copyQuotation(quotation) {
  const [paragraph, button] = [quotation.querySelector("blockquote"), quotation.querySelector("button")];
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(paragraph.innerText);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(paragraph); // The clipboard needs HTTPS or localhost.
    button.textContent = "Selected, ready to copy";
  }
  announce(button.textContent);
  setTimeout(() => (button.textContent = label), 2500);
}

// Uploads

let uploadQueue = Promise.resolve();

/** One file's card, with its progress and then its results. */
class UploadCard {
  constructor(file, isRecording) {
    this.file = file;
    this.element = getElement("upload-template").content.firstElementChild.cloneNode(true);
    this.find("h2").textContent = file.name;
    this.find(".remove").addEventListener("click", () => this.remove());
    this.find(".retry").addEventListener("click", () => {
      this.enqueue();
      this.find("h2").focus();
    });
    if (isRecording) this.offerDownload(".save-recording", file, file.name);
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  offerDownload(selector, blob, name) {
    Object.assign(this.find(selector), { href: URL.createObjectURL(blob), download: name, hidden: false });
  }

  remove() {
    this.request?.abort(); // The server stops the check when the connection closes.
    for (const link of this.element.querySelectorAll("a[download]")) URL.revokeObjectURL(link.href);
    this.element.remove();
    getElement("choose").focus({ preventScroll: true });
  }

  showProgress(text, fraction) {
    this.find(".progress p").textContent = text;
    if (fraction === undefined) this.find("progress").removeAttribute("value");
    else this.find("progress").value = fraction;
  }

  enqueue() {
    this.find(".cases").replaceChildren();
    for (const selector of [".failure", ".retry", ".tally"]) this.find(selector).hidden = true;
    this.find(".progress").hidden = false;
    this.find(".remove").textContent = "Cancel";
    this.showProgress("Waiting for the files before it…", 0);
    const { maxUploadBytes, maxUploadSize } = document.body.dataset;
    if (this.file.size > Number(maxUploadBytes)) {
      return this.finish(`This file is over the limit of ${maxUploadSize}. Send the part that matters, or only its audio.`);
    }
    uploadQueue = uploadQueue
      .then(() => this.element.isConnected && this.send())
      .catch((error) => this.finish(`The file could not be sent: ${error.message}`, true));
  }

  /** Post the file, and handle each line of the response as it arrives. `fetch` cannot report an upload's progress. */
  send() {
    const [request, form] = [(this.request = new XMLHttpRequest()), new FormData()];
    let parsedLength = 0;
    const parseLines = () => {
      if (request.status !== 200) return;
      const text = request.responseText;
      for (let end; (end = text.indexOf("\n", parsedLength)) >= 0; parsedLength = end + 1) {
        this.handleMessage(JSON.parse(text.slice(parsedLength, end)));
      }
    };
    form.append("file", this.file);
    request.open("POST", "v1/cases");
    const token = getElement("token")?.value.trim();
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.upload.onprogress = ({ loaded, total }) => this.showProgress("Sending…", loaded / total);
    request.onprogress = parseLines;
    request.send(form);
    return new Promise((resolve) => (request.onloadend = resolve)).then(() => {
      this.request = null;
      if (!this.element.isConnected) return;
      parseLines();
      if (!this.find(".download-report").hidden) this.finish();
      else this.finish(describeFailure(request), ![400, 413].includes(request.status));
    });
  }

  handleMessage(message) {
    this.fileCount = message.file_count ?? this.fileCount;
    if (message.case_html) this.addCase(message.case_html);
    if (message.report_html) {
      const report = new Blob([message.report_html], { type: "text/html" });
      return this.offerDownload(".download-report", report, `${this.file.name}-report.html`);
    }
    const checkedCount = this.find(".cases").children.length;
    if (checkedCount === this.fileCount) this.showProgress("Preparing the report…");
    else if (this.fileCount === 1) this.showProgress("Checking the speech…");
    else this.showProgress(`Checked ${checkedCount} of ${this.fileCount} recordings…`, checkedCount / this.fileCount);
  }

  addCase(html) {
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    const [element, cases] = [document.adoptNode(template.content.firstElementChild), this.find(".cases")];
    const getRank = (other) => SEVERITY_ORDER.indexOf(other.dataset.tone);
    cases.insertBefore(element, [...cases.children].find((other) => getRank(other) > getRank(element)) ?? null);
    element.querySelectorAll(".player").forEach(connectPlayer);
    const quotation = element.querySelector(".quotation");
    quotation?.querySelector("button").addEventListener("click", () => copyQuotation(quotation));
    if (this.fileCount > 1) return this.showTally();
    element.open = true;
    element.querySelector("summary").hidden = element.querySelector(".name").textContent === this.file.name;
  }

  showTally() {
    const badges = [...this.element.querySelectorAll("summary .badge")];
    const tally = [...new Set(badges.map((badge) => badge.textContent))].map((label) => {
      const matches = badges.filter((badge) => badge.textContent === label);
      return Object.assign(matches[0].cloneNode(), { textContent: `${matches.length} ${label}` });
    });
    this.find(".tally").replaceChildren(...tally);
    this.find(".tally").hidden = false;
  }

  finish(failure = "", canRetry = false) {
    this.find(".progress").hidden = true;
    this.find(".retry").hidden = !canRetry;
    this.find(".remove").textContent = "Remove";
    Object.assign(this.find(".failure"), { textContent: failure, hidden: !failure });
    const verdicts = this.element.querySelectorAll(this.fileCount > 1 ? ".tally .badge" : ".verdict h3");
    announce(`${this.file.name}: ${failure || [...verdicts].map((verdict) => verdict.textContent).join(", ")}`);
  }
}

function describeFailure(request) {
  if (request.status === 401) return "The access token is missing or wrong. Enter it above, and try again.";
  if (request.status >= 400 && request.getResponseHeader("Content-Type") === "application/json") {
    return JSON.parse(request.responseText).detail;
  }
  if (request.status >= 400) return `The server could not check this file (status ${request.status}).`;
  return "The check did not finish. The server may have stopped, or this may be a folder: drop its files or a ZIP of it.";
}

function checkFiles(files, isRecording = false) {
  const cards = [...files].map((file) => new UploadCard(file, isRecording));
  getElement("uploads").prepend(...cards.map((card) => card.element));
  cards.forEach((card) => card.enqueue());
  cards[0]?.find("h2").focus({ preventScroll: true });
  cards[0]?.element.scrollIntoView({ block: "center" });
}

getElement("choose").addEventListener("click", () => getElement("files").click());
getElement("files").addEventListener("change", ({ target }) => {
  checkFiles(target.files);
  target.value = ""; // So that the same file can be chosen again.
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    getElement("drop-zone").classList.toggle("is-dragging", type === "dragover");
    if (type === "drop") checkFiles(event.dataTransfer.files);
  });
}

// The microphone

let recorder = null;

async function startRecording(button, status) {
  // The browser's noise suppression and gain control would alter the evidence.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const [chunks, startTime, label] = [[], new Date(), button.textContent];
  recorder = new MediaRecorder(stream, { audioBitsPerSecond: 128000 });

  function showElapsedTime() {
    const seconds = (Date.now() - startTime) / 1000;
    button.textContent = `Stop and check (${formatTime(seconds)})`;
    if (seconds >= MAX_RECORDING_SECONDS) recorder.stop();
  }
  const timer = setInterval(showElapsedTime, 250);
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  recorder.onstop = () => {
    clearInterval(timer);
    stream.getTracks().forEach((track) => track.stop());
    [recorder, button.textContent, status.textContent] = [null, label, ""];
    button.classList.remove("is-recording");
    const suffix = chunks[0]?.type.match(/\/(\w+)/)?.[1] ?? "webm";
    const timestamp = startTime.toISOString().slice(0, 19).replaceAll(":", "");
    checkFiles([new File(chunks, `recording-${timestamp}Z.${suffix}`)], true);
  };
  recorder.start();
  showElapsedTime();
  button.classList.add("is-recording");
  status.textContent = `Recording, for up to ${MAX_RECORDING_SECONDS / 60} minutes. Aim for at least five seconds of speech.`;
}

getElement("record").addEventListener("click", async ({ currentTarget: button }) => {
  const status = getElement("recording-status");
  if (recorder) return recorder.stop();
  if (button.ariaBusy === "true") return; // The permission prompt is open.
  button.ariaBusy = "true";
  try {
    await startRecording(button, status);
  } catch {
    status.textContent = isSecureContext
      ? "The microphone is not available. Allow this page to use it in your browser's settings."
      : "A browser gives the microphone only to pages on HTTPS or localhost.";
  }
  button.ariaBusy = "false";
});
