// The picture on the clipboard as a file, or nothing. A phone has no keys to paste with.
window.pushpathCopiedPicture = async () => {
  for (const item of await navigator.clipboard.read()) {
    const type = item.types.find((it) => it.startsWith("image/"));
    if (type) return new File([await item.getType(type)], "");
  }
};
