// Fetches all that Python's start needs at once. PyScript and Pyodide would each ask for a file
// only after running the one before. The site's build lists the files in the page.
const { modules, sizes, later } = JSON.parse(document.getElementById("downloads").textContent);
const plainFetch = window.fetch;

export const TOTAL_BYTES = Object.values(sizes).reduce((sum, size) => sum + size);

async function count(response, size, arrived) {
  let received = 0;
  for (let reader = response.body.getReader(), part; !(part = await reader.read()).done; ) {
    received += part.value.length;
    arrived(part.value.length);
  }
  if (received < size) throw new Error("cut short");
}

// Pyodide would compile its WebAssembly only after all the scripts before it have run.
// It is the page's first caller of `instantiateStreaming`, and gets what is compiled here.
function compileOnArrival(fetching) {
  const compiling = WebAssembly.compileStreaming(fetching);
  const plainInstantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = plainInstantiate;
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return compiling;
}

// Until `endDownloads`, whoever fetches one of the files gets the response that is under way.
export function startDownloads({ arrived, missing, cut, refused }) {
  // First, so that these can run while the large files arrive.
  for (const href of modules) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  const underWay = new Map();
  for (const [address, size] of Object.entries(sizes)) {
    const name = address.split("/").pop();
    const url = new URL(address, location).href;
    const fetching = plainFetch(url);
    const counting = fetching.then(
      (response) =>
        response.ok
          ? count(response.clone(), size, arrived).catch(() => cut(name))
          : missing(`${name} (${response.status})`),
      () => missing(name),
    );
    if (name.endsWith(".wasm")) {
      // A file that is missing or cut fails here too, and that cause must be told first.
      compileOnArrival(fetching).catch((error) => counting.then(() => refused(error.message)));
      underWay.set(url, Promise.resolve(new Response())); // Pyodide still asks, but never reads it.
    } else {
      underWay.set(url, fetching);
    }
  }
  window.fetch = (resource, options) =>
    underWay.get(new URL(resource.url ?? resource, location).href)?.then((response) => response.clone()) ??
    plainFetch(resource, options);
}

export function endDownloads() {
  window.fetch = plainFetch;
}

// A file's bytes. For one of the large ones that wait until used, it tells what share has come.
window.pushpathFetch = async (address, progress) => {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.status);
  let received = 0;
  const arrived = (bytes) => progress(address, (received += bytes) / later[address]);
  if (address in later) await count(response.clone(), 0, arrived);
  return new Uint8Array(await response.arrayBuffer());
};

window.pushpathImport = (name) => import(`./on-demand/${name}.js`);
