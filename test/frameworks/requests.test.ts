import { test } from "bun:test";
import { checkEdges } from "../support/memory.ts";

test("a request leads to its handler by method and path, on the project's own host alone", () =>
  checkEdges(
    {
      "app.py": `
        from flask import Flask
        app = Flask(__name__)
        @app.get("/tins/<int:id>")
        def show(id): pass`,
      "job.py": `
        import httpx, requests
        def run(id, options):
            requests.get(f"http://localhost:8000/tins/{id}")  # => show
            httpx.request("GET", "http://127.0.0.1/tins/%d" % id)  # => show
            requests.post("http://localhost/tins/1")  # => none
            requests.get("https://example.org/tins/1")  # => none
            options.get("/tins/1")  # => none`,
    },
    "request",
  ));

test("in a test, what is given a key is a store and no client", () =>
  checkEdges(
    {
      "app.py": 'from flask import Flask\napp = Flask(__name__)\n@app.delete("/tins")\ndef drop(): pass',
      "tests/test_a.py": `
        def test_a(store, api, client):
            store.delete("tins")  # => none
            api.delete("/tins")  # => drop
            client.delete("tins")  # => drop`,
    },
    "request",
  ));
