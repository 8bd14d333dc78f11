// Makes the site's manual of `docs/`. Usage: node build.js FOLDER

import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const here = dirname(fileURLToPath(import.meta.url));
const docs = join(here, "../../docs"), output = process.argv[2];

/** @param {string} name */
const pageOf = (name) => name.replace(/^README/, "index").replace(/\.md$/, ".html");

/**
 * Gives a link's address in the site. A picture or a source file is copied there.
 * @param {string} href
 */
function published(href) {
  const [path, anchor] = href.split("#");
  if (!path || URL.canParse(href)) return href;
  if (path.endsWith(".md") && !path.includes("/")) return pageOf(path) + (anchor ? `#${anchor}` : "");
  const copy = path.replace(/^\.\.\//, "source/") + (/\.(png|gif|svg)$/.test(path) ? "" : ".txt");
  mkdirSync(dirname(join(output, copy)), { recursive: true });
  copyFileSync(join(docs, path), join(output, copy));
  return copy;
}

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === "link" || token.type === "image") token.href = published(token.href);
    if (token.type === "code" && token.lang?.startsWith("rust")) {
      // As in rustdoc, such a line is only there so that the example compiles.
      token.text = token.text.replace(/^\s*#( .*)?(\n|$)/gm, "");
    }
  },
});

mkdirSync(output, { recursive: true });
copyFileSync(join(here, "manual.css"), join(output, "manual.css"));
const template = readFileSync(join(here, "page.html"), "utf8");
for (const name of readdirSync(docs).filter((name) => name.endsWith(".md"))) {
  const body = await markdown.parse(readFileSync(join(docs, name), "utf8"));
  const title = body.match(/<h1.*?>(.*)<\/h1>/)?.[1].replace(/<.*?>/g, "") ?? name;
  writeFileSync(join(output, pageOf(name)), template.replace("<!--title-->", () => title).replace("<!--body-->", () => body));
}
