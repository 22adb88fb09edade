/** Secrets are masked wherever they stand, and ordinary code is not. The values here are made up as the test runs. */
import { expect, test } from "bun:test";
import { createHash, generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MASK } from "../src/base/placeholders.ts";
import { maskSecrets } from "../src/project/masking/mask.ts";
import { isSecret } from "../src/project/secrets.ts";
import { Database } from "../src/store/database.ts";
import { project } from "./support/sextant.ts";

function random(length: number, seed = "") {
  const blocks = [1, 2, 3].map((block) => createHash("sha512").update(`${seed}${length}${block}`).digest("base64"));
  return blocks.join("").replace(/\W/g, "").slice(0, length);
}

const KEY = random(32);
const TOKEN = `ghp_${random(36)}`;
const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const PEM = privateKey.export({ type: "pkcs8", format: "pem" });
const PEM_BODY = PEM.split("\n").slice(1, -2);

test.each([
  ["a.py", 'client = Github("§")', TOKEN],
  ["notes.md", "Use § to log in.", `sk_live_${random(24)}`],
  ["a.js", 'log("first\\n§")', `AIza${random(35)}`],
  ["a.go", 'const id = "§"', `AKIA${random(16).toUpperCase()}`],
  ["a.http", "GET /?t=§", `eyJ${random(20)}.eyJ${random(30)}.${random(43)}`],
  ["a.py", 'SECRET_KEY = os.getenv("SECRET_KEY", "§")', KEY],
  ["a.py", "api_key: str = '§'", KEY],
  ["a.ts", 'const apiKey =\n  "§";', KEY],
  ["a.ts", 'const token = process.env.API_TOKEN ?? "§";', KEY],
  ["a.ts", 'const headers = { Authorization: "Bearer §" };', KEY],
  ["a.php", "define('DB_PASSWORD', '§');", "x7Kp2mQ9"],
  ["A.java", 'source.setPassword("§");', "x7Kp2mQ9"],
  ["run.sh", "export DB_PASSWORD=§", "x7Kp2mQ9"],
  ["run.sh", "curl 'https://api.test/v1?api_key=§&page=2'", KEY],
  ["run.sh", "deploy --token § --now", KEY],
  ["a.rb", 'URL = "postgres://shop:§@db/shop"', "x7Kp2mQ9"],
  ["compose.yml", "db:\n  POSTGRES_PASSWORD: § # for now", "hunter2"],
  ["compose.yml", "env:\n  - DB_PASSWORD=§\r\n", "correct-horse"],
  ["pod.yaml", "env:\n  - name: API_TOKEN\n    value: §", KEY],
  ["app.yml", "client_secret: >-\n  §\nport: 1", KEY],
  ["kubeconfig", "users:\n- user:\n    token: §", KEY],
  [
    "secret.yaml",
    "kind: Secret\ndata:\n  anything: §\n---\nkind: ConfigMap\ndata:\n  mode: ZmFzdA==\n",
    "c2VjcmV0MQ==",
  ],
  ["a.py", 'API_KEY = (\n    "§"\n)', KEY],
  ["a.py", 'API_KEY = """§"""', KEY],
  ["a.go", 'const apiKey string = "§"', KEY],
  ["a.c", 'char api_key[] = "§";', KEY],
  ["run.sh", "deploy --token \\\n  §", KEY],
  ["settings.py", "SECRET_KEY = '§'", `(k#2$(v@9!${random(40).toLowerCase()}`],
  ["db.ini", "[db]\npassword = § ; for now", "hunter2"],
  ["db.json", '{"password": "§"}', "it's2secret"],
  ["db.yml", "db:\n  password: §", "пароль123"],
  ["settings.xml", "<password>\n  §\n</password>", "hunter2"],
  ["settings.xml", "<password><![CDATA[§]]></password>", "hunter2"],
  ["ci.yaml", "tls: §", Buffer.from(PEM).toString("base64")],
  [".mcp.json", '{"args": ["--api-key", "§"]}', KEY],
  ["docker-config.json", '{"auths": {"r": {"auth": "§"}}}', KEY],
  ["key.json", '{"kty": "EC", "d": "§"}', KEY],
  ["appsettings.json", '{"Db": "Host=db;Password=§;Port=1"}', "hunter2"],
  ["settings.xml", "<password>§</password>", "hunter2"],
  ["NuGet.Config", '<add key="ClearTextPassword" value="§" />', "hunter2"],
  ["app.properties", "spring.datasource.password=§", "hunter2"],
  ["aws-old", "[default]\naws_secret_access_key = §", random(40)],
  ["npmrc", "//registry.test/:_authToken=§", KEY],
  ["production.txt", "DEBUG=0\nMAIL_PASSWORD=§\n", "Swordfish"],
  ["logins", "machine a.test login me password §", "swordfish"],
  ["postgres-logins", "db:5432:shop:me:§", "swordfish"],
  ["a.py", 'post("https://discord.com/api/webhooks/123/§")', random(60)],
])("in %s, %j is masked", (path, form, secret) => {
  expect(maskSecrets(form.replace("§", secret), path)).toBe(form.replace("§", MASK));
});

test.each([
  "kind: Secret # ours\ndata:\n  a: § # the database\n\n# next\n  b: § \n{{- if .on }}\n  c: '§'\ntype: Opaque\n",
  'kind: Secret\nstringData:\n  a: |\n    §\n    §\n  b:\n    §\n  c: "{{ .Values.c }}"\n',
  "kind: List\nitems:\n- data:\n    a: §\n  kind: Secret\n- data:\n    mode: fast\n  kind: ConfigMap\n",
  "kind: Secret\ndata: { a: §, b: '§' }\n---\ndata:\n  mode: fast\nrefs:\n  - kind: Secret\n",
  'metadata:\n  applied: |\n    {"data":{"a":"§"},"kind":"Secret"}\n',
  '{\n\t"data": {\n\t\t"a": "§",\n\t\t"b": "§"\n\t},\n\t"kind": "Secret"\n}',
  JSON.stringify({ applied: JSON.stringify({ data: { a: "§" }, kind: "Secret" }) }),
])("a Kubernetes Secret's data is masked in %j", (form) => {
  for (const saved of [form, form.replaceAll("\n", "\r\n")]) {
    expect(maskSecrets(saved.replaceAll("§", "c2VjcmV0MQ=="), "db.yaml")).toBe(saved.replaceAll("§", MASK));
  }
});

test.each([
  ["account.json", JSON.stringify({ private_key: PEM })],
  ["escaped.json", JSON.stringify({ pem: PEM }).replaceAll("/", "\\/")],
  ["tls.yaml", `tls.key: |\n${PEM.replace(/^(?=.)/gm, "  ").replaceAll("\n", "\r\n")}`],
  ["Keys.java", `String key =\n${PEM.replace(/^.+/gm, '    "$&\\n" +')}"";`],
  ["cut.md", `Ours:\n${PEM.split("\n").slice(0, 3).join("\n")}\nand so on`],
])("a private key in %s loses its body and keeps its lines", (path, text) => {
  const masked = maskSecrets(text, path);
  for (const line of PEM_BODY) expect(masked).not.toContain(line.replace(/\/.*/, "").padEnd(6, "§"));
  expect(masked).toContain("PRIVATE KEY-----");
  expect(masked.split("\n").length).toBe(text.split("\n").length);
});

test.each([
  ["a.py", "def login(password):\n    token = make_token(user, password2, sha256_rounds_v2)"],
  ["a.py", 'if text.startswith("-----BEGIN PRIVATE KEY-----"):\n    return load_private_key_from_pem_text(text)'],
  ["a.py", 'SECRET_KEY = envsecret("S3_SECRET_KEY")\nCACHE_KEY = "user_profile_v2_by_id"'],
  ["test_a.py", 'login(password="Password123!", token="not-a-real-token")'],
  ["a.py", `password_hash = "${KEY}"\nsha256 = "${KEY}"\npassword = "$2b$12$${KEY}"`],
  ["a.ts", `const commit = "${createHash("sha1").digest("hex")}", publicKey = "${KEY}";`],
  ["a.ts", "const url = `postgres://${user}:${password}@${host}/db`;"],
  ["schema.graphql", "type Login { password: String!, token: ID }"],
  ["locales/de.json", '{"password": "passwort", "token": "API-Token"}'],
  ["ui.json", '{"password": "Password", "secret": "Keep it safe", "pwd": "Пароль"}'],
  ["ci.yml", "password: ${{ secrets.PASSWORD }}\nid-token: write\nsecret: db-credentials\npwd: $DB_PASSWORD"],
  ["package.json", '{"dependencies": {"generate-password": "^1.7.0", "js-tokens": "4.0.0"}}'],
  ["package-lock.json", `{"integrity": "sha512-${random(86)}=="}`],
  ["Web.config", '<assemblyIdentity publicKeyToken="31bf3856ad364e35" />'],
  ["README.md", `Set GITHUB_TOKEN=ghp_${"x".repeat(36)}, and the password: yours`],
  [".env.example", "DB_PASSWORD=secret123\n"],
  ["server.crt", `-----BEGIN CERTIFICATE-----\n${random(64)}\n-----END CERTIFICATE-----\n`],
])("in %s, %j stays as it is", (path, text) => {
  expect(maskSecrets(text, path)).toBe(text);
});

test("a copy of a secret file is one too", () => {
  const copies = ["id_rsa.bak", "tls.key.orig", ".npmrc~", "credentials copy.json", "a/.aws/credentials.2026-01-02"];
  expect(copies.filter((path) => !isSecret(path))).toEqual([]);
  expect(["keys.old", "credentials.py.bak", "id_rsa.pub", ".env.example.bak"].filter(isSecret)).toEqual([]);
});

test("no reply, and no byte of the index, holds a secret; a reply that masks says so", async () => {
  const p = project({
    "deploy.py": `def deploy(password, token="${TOKEN}"):\n    """Uses ${TOKEN}"""\n    return push(token, password)\n`,
    "plain.py": "def plain(): pass\n",
    "package.json": JSON.stringify({ name: "p", config: { token: TOKEN } }),
    "main.js": 'import "p";\n',
  });
  const server = await p.connect();
  for (const [tool, args] of [
    ["read_symbol_body", { name: "deploy" }],
    ["get_symbol", { name: "deploy" }],
    ["get_outline_summary", { file: "deploy.py" }],
    ["get_line_range", { file: "package.json", start: 1, end: 1 }],
    ["get_context", { task: "deploy" }],
    ["find_text", { pattern: "token" }],
  ]) {
    const { text, note } = await server.call(tool, args);
    expect([tool, text.includes(TOKEN), text.includes(MASK), note]).toEqual([
      tool,
      false,
      true,
      expect.stringContaining(MASK),
    ]);
  }
  expect((await server.call("read_symbol_body", { name: "plain" })).note).toBeUndefined();
  expect((await server.call("find_text", { pattern: TOKEN.slice(0, 8) })).text).toStartWith("0 matching");
  await server.close();
  expect(p.run("export").stderr).toContain(MASK);
  expect(readFileSync(indexOf(p), "latin1").toLowerCase()).not.toContain(TOKEN.slice(4, 20).toLowerCase());
});

test("an index from before masking is rid of what it held, also in its free pages", async () => {
  const p = project({ "a.py": "def f(): pass\n" });
  p.run("index");
  const db = Database.open(indexOf(p));
  db.write(() => {
    db.run("UPDATE symbols SET signature = ?", TOKEN);
    db.run("INSERT INTO manifests VALUES ('gone.json', ?)", `${TOKEN} `.repeat(5000));
    db.run("UPDATE meta SET value = '2' WHERE key = 'extractor'");
  });
  db.write(() => db.run("DELETE FROM manifests"));
  db.close();
  expect(readFileSync(indexOf(p), "latin1")).toContain(TOKEN);
  expect(p.run("search", "f").stdout).toContain("def f()");
  expect(readFileSync(indexOf(p), "latin1")).not.toContain(TOKEN);
});

function indexOf(p) {
  const home = join(p.env.HOME, ".sextant");
  return join(
    home,
    readdirSync(home).find((name) => name.endsWith(".db")),
  );
}
