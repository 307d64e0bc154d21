// In the JavaScript of 2009, since a browser that is too old cannot even parse the client.
// Chromium got the first of these in version 85, and Safari the second in 15.4.
if (!("replaceAll" in String.prototype && "HTMLDialogElement" in window)) {
  document.body.removeChild(document.getElementById("app"));
  document.getElementById("too-old").removeAttribute("hidden");
}
