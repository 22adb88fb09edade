/** Breaks in what the frameworks of Java and PHP find by a name or a place, and the renames that would cause them. */
import { describe, expect, test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";
import { checkRename, refusalOf } from "../support/renames.ts";

const java = (body, folder = "shop") => `package ${folder};
  import jakarta.persistence.*;
  import java.util.*;
  import org.springframework.beans.factory.annotation.*;
  import org.springframework.context.annotation.*;
  import org.springframework.data.jpa.repository.*;
  import org.springframework.stereotype.*;
  import org.springframework.web.bind.annotation.*;
  ${body}`;

describe("Spring", () => {
  test("a query names an entity, unless that has a name of its own", async () => {
    const queries = (mark) =>
      java(`class Queries {
        String all = "select t from Tin t"; ${mark}
        String split = "select t FROM " +
          "Tin t"; ${mark}
        String second = "select t from Jar j, Tin t"; ${mark}
        // Taken from Tin by hand.
        String prose = "A Tin is round";
      }`);
    await checkEdits({
      "shop/All.java": java("@Entity class ⟦Tin¦Can⟧ {}"),
      "shop/Queries.java": queries("«doubt mention»"),
    });
    await checkEdits({
      "shop/All.java": java('@Entity(name = "Tin") class ⟦Tin¦Can⟧ {}'),
      "shop/Queries.java": queries(""),
    });
    await checkRename(
      { "shop/«Tin».java": java("@Entity class «Tin» {}"), "shop/Queries.java": queries("") },
      "shop/«Tin».java#«Tin»",
      "Can",
      ["shop/Queries.java:10 use", "shop/Queries.java:12 use", "shop/Queries.java:13 use"],
    );
  });

  test("an injection needs its bean, unless it is optional or another takes its place", () =>
    checkEdits({
      "shop/Types.java": java("interface Tins {}\ninterface Jars {}\ninterface Lids {}\ninterface Boxes {}"),
      "shop/TinService.java": java("⟦@Service¦⟧\nclass TinService implements Tins {}"),
      "shop/JarService.java": java("⟦@Service¦⟧\nclass JarService implements Jars {}"),
      "shop/Config.java": java(`@Configuration class Config {
        ⟦¦@Bean Jars jars() { return new JarService(); }⟧
        @Bean Lids ⟦lid¦cap⟧() { return null; }
        @Bean Boxes ⟦box¦crate⟧() { return null; }
      }`),
      "shop/Till.java": java(`@Service class Till {
        @Autowired Tins tins; «doubt hidden»
        @Autowired(required = false) Tins spare;
        @Autowired List<Tins> all;
        @Autowired Jars jars;
        @Autowired @Qualifier("lid") Lids lids; «doubt removed»
        @Autowired Boxes boxes;
        Till(Jars first, Tins second) {} «doubt hidden»
      }`),
    }));

  const data = {
    "shop/Owner.java": java("@Entity class Owner { private String name; }"),
    "shop/Tin.java": java("@Entity class Tin { private String code; private String size; private Owner owner; }"),
    "shop/TinRepository.java": java(`interface TinRepository extends JpaRepository<Tin, Long>, Extra {
      Tin findByCode(String code);
      List<Tin> findAllByOwnerNameLikeOrderByCodeDesc(String name);
      @Query("select t from Tin t") Tin findBySize();
    }`),
    "shop/Extra.java": java("public interface Extra {}"),
    "shop/ExtraImpl.java": java("public class ExtraImpl implements Extra {}"),
  };

  test("a rename keeps to Spring Data's rules", async () => {
    for (const [address, name, answer] of [
      ["shop/ExtraImpl.java#ExtraImpl", "Dao", "`Impl`"],
      ["shop/TinRepository.java#TinRepository.findByCode", "lookup", "`@Query`"],
      ["shop/TinRepository.java#TinRepository.findByCode", "getOneByCode", "accepted"],
      ["shop/TinRepository.java#TinRepository.findBySize", "largest", "accepted"],
      ["shop/Tin.java#Tin.code", "tag", "`@Query`"],
      ["shop/Owner.java#Owner.name", "title", "`@Query`"],
      ["shop/Tin.java#Tin.size", "volume", "accepted"],
    ])
      expect(await refusalOf(data, address, name)).toContain(answer);
  });

  test("a derived query needs its fields, and a name that gives them", () =>
    checkEdits({
      ...data,
      "shop/Owner.java": java("@Entity class Owner { private String ⟦name¦title⟧; }"),
      "shop/TinRepository.java": java(`interface TinRepository extends JpaRepository<Tin, Long> {
        Tin findByOwner_Name(String text); «doubt removed»
        Tin ⟦findByCode¦lookup⟧(String text); «doubt hidden»
        long count();
        Tin ⟦findBySize¦getBySize⟧(String text);
        ⟦¦@Query("select t from Tin t")⟧
        List<Tin> findAllByCode(String text);
      }`),
    }));

  test("a class may leave the packages that are searched for it", async () => {
    for (const [folder, repositories, all] of [
      ["shop.data.tins", "", ""],
      ["shop.dao", "«doubt hidden»", ""],
      ["dao", "«doubt hidden»", "«doubt hidden»"],
    ]) {
      const repository = (home) => java("interface Tins extends JpaRepository<String, Long> {}", home);
      await checkEdits({
        "shop/App.java": java(`@EnableJpaRepositories(basePackages = {"shop.other", "shop.data"}) ${repositories}
          @EntityScan("shop.data")
          @SpringBootApplication ${all}
          class App {}`),
        "shop/data/Tins.java": `⟦${repository("shop.data")}¦⟧`,
        [`${folder.replaceAll(".", "/")}/Tins.java`]: `⟦¦${repository(folder)}⟧`,
      });
    }
  });

  test("a handler needs the path's variables that it asks for", () =>
    checkEdits({
      "shop/Api.java": java(`@RestController class Api {
        @GetMapping("/a/{⟦id¦key⟧}") void a(@PathVariable Long id) {} «broken arguments»
        @GetMapping("/b/{⟦id¦key⟧}") void b(@PathVariable⟦¦("key")⟧ Long id) {}
        @GetMapping("/c/{id}") void c(@PathVariable Long ⟦id¦key⟧) {} «doubt arguments»
        @GetMapping("/d/{⟦id¦key⟧}") void d(@PathVariable(required = false) Long id) {} «doubt arguments»
        @GetMapping("/e/{⟦id¦key⟧}") void e(@PathVariable Map<String, String> all, @RequestParam Long id) {}
        ⟦¦@GetMapping("/f/{language}/{id:[0-9]+}") void f(@PathVariable String language, @PathVariable Long id) {}⟧
      }`),
      "shop/Resource.java": `package shop;
        import jakarta.ws.rs.*;
        @Path("/tins/{shop}") class Resource {
          @GET @Path("{⟦id¦key⟧}") void a(@PathParam("id") Long id) {} «doubt arguments»
          ⟦¦@GET void b(@PathParam("shop") Long shop) {}⟧
        }`,
    }));

  test("a field's rename leaves the column that its annotation names", () =>
    checkRename(
      {
        "Tin.java":
          'class Tin {\n@Column(name = "code")\n//@Valid(tin.code)\nprivate final int «code» = 1;\nint read() { return «code»; } }',
      },
      "Tin.java#Tin.«code»",
      "tag",
      ["Tin.java:2 string", "Tin.java:3 comment"],
    ));

  test("a field's rename lists no package, and no accessor that is written out or another's", () =>
    checkRename(
      {
        "Tin.java":
          "import lombok.*;\n@Setter class Tin { private final int «code» = 1;\nint getCode() { return «code»; } }",
        "code/Jar.java": "package shop.code;\npublic class Jar { public void setCode(int n) {} }",
        "Use.java":
          "import shop.code.Jar;\nclass Use { void run(Tin tin, Jar jar) {\ntin.getCode();\njar.setCode(1); } }",
      },
      "Tin.java#Tin.«code»",
      "tag",
    ));
});

const php = (folder, body) => `<?php namespace ${folder};
  use App\\Models\\{Jar, Tin};
  use Illuminate\\Database\\Eloquent\\{Factories\\Factory, Model, Relations\\HasMany};
  use Illuminate\\Support\\Facades\\{Artisan, Route};
  ${body}`;
const model = (name, body = "") =>
  `<?php namespace App\\Models;
  use Illuminate\\Database\\Eloquent\\{Model, Relations\\HasMany};
  class ${name} extends Model { ${body} }`;

describe("Laravel and Symfony", () => {
  test("a model's documentation takes none of the framework's methods along", () =>
    checkEdits({
      "app/Models/Tin.php": `<?php namespace App\\Models;
        use Illuminate\\Database\\Eloquent\\Model;
        /**
         * A tin.⟦
         * @method static \\Illuminate\\Database\\Eloquent\\Builder|Tin query()¦⟧
         */
        class Tin extends Model {}`,
      "app/Till.php": php("App", "function all() { return Tin::query()->where('a', 1)->get(); }"),
    }));

  test("a relation is used as a property, by a string and by its count", () =>
    checkEdits({
      "app/Models/Tin.php": model("Tin", "function ⟦lids¦caps⟧(): HasMany { return $this->hasMany(Jar::class); }"),
      "app/Models/Jar.php": model("Jar", "function lids(): HasMany { return $this->hasMany(Tin::class); }"),
      "app/Till.php": php(
        "App",
        `function run(Tin $tin, Jar $jar, $any) {
          $tin->loadCount('lids'); «doubt removed»
          $any->lids->first(); «doubt mention»
          $any->whereHas('owner.lids', fn () => 1); «doubt mention»
          $any->with([
            'lids:id', «doubt mention»
          ]);
          $any->lids_count; «doubt mention»
          $jar->lids;
          $jar->load('lids');
          $any->from('lids');
        }`,
      ),
    }));

  test("DQL names an entity", () =>
    checkEdits({
      "src/Entity/All.php": "<?php namespace App\\Entity;\n#[ORM\\Entity]\nclass ⟦Tin¦Can⟧ {}",
      "src/Finder.php": "<?php\n$all = 'SELECT t FROM App\\Entity\\Tin t'; «doubt mention»",
    }));

  test("a model and its factory keep their names, until they spell each other out", async () => {
    const files = (inModel, inFactory) => ({
      "app/Models/Tin.php": model("Tin", inModel),
      "database/factories/TinFactory.php": php(
        "Database\\Factories",
        `class TinFactory extends Factory { ${inFactory} }`,
      ),
      "tests/make.php": php("Tests", "Tin::factory()->create();"),
    });
    const spelled = files(
      "static function newFactory() { return \\Database\\Factories\\TinFactory::new(); }",
      "protected $model = Tin::class;",
    );
    for (const address of ["app/Models/Tin.php#Tin", "database/factories/TinFactory.php#TinFactory"]) {
      expect(await refusalOf(files("", ""), address, "Can")).toContain("`newFactory()`");
      expect(await refusalOf(spelled, address, "Can")).toBe("accepted");
    }
    await checkEdits(files("⟦¦static function newFactory() {}⟧", "\n⟦¦protected $model = Tin::class;⟧"));
  });

  test("a model's rename reaches the comments that give types", () =>
    checkRename(
      {
        "app/Models/«Tin».php": model("«Tin»", "function seal() {}"),
        "app/Models/Jar.php": model(
          "Jar",
          `/** @return HasMany<«Tin», $this> Each Tin of it. */
          function tins() { return $this->hasMany(«Tin»::class); }`,
        ),
        "app/Till.php": `<?php namespace App;
          use Other\\Tin;
          /** @param Tin $other
            * @param \\App\\Models\\«Tin»|null $own */
          function run(Models\\Jar $jar, $other, $own) { $jar->tins()->first()->seal(); }`,
      },
      "app/Models/«Tin».php#«Tin»",
      "Can",
      ["app/Models/Can.php:3 exposed"],
    ));

  test("a route binds a model by its parameter's name", () =>
    checkEdits({
      "app/Models/Tin.php": model("Tin"),
      "app/Tins.php": php("App", "class Tins { function show(Tin $bigTin, $page) {} }"),
      "routes/web.php": php(
        "App",
        `Route::get('a/{⟦bigTin¦id⟧}/{page}', [Tins::class, 'show'])->name('a'); «doubt arguments»
        Route::get('b/{⟦bigTin¦big_tin⟧}/{⟦page¦n⟧}', [Tins::class, 'show']);
        route('a', [1, 2]);
        route('a', ['bigTin' => 1, 'page' => 2]); «broken arguments»`,
      ),
    }));

  test("Symfony gives a plain parameter by its name", () =>
    checkEdits({
      "src/Controller/TinController.php": `<?php namespace App\\Controller;
        use Symfony\\Component\\HttpFoundation\\Request;
        use Symfony\\Component\\Routing\\Attribute\\Route;
        class TinController {
          #[Route('/a/{⟦id¦key⟧}')] function a(Request $request, int $id) {} «doubt arguments»
          #[Route('/b/{⟦id¦key⟧}')] function b(int $⟦id¦key⟧) {}
          ⟦¦#[Route('/c')] function c(Request $request, ?Request $other, int $page = 1) {}⟧
        }`,
    }));

  test("a middleware's alias and a command's name are needed where they are asked for", () =>
    checkEdits({
      "app/Guard.php": php("App", "class Guard { function handle() {} }"),
      "app/Kernel.php": php(
        "App",
        "class Kernel { protected $middlewareAliases = ['⟦demo¦trial⟧' => Guard::class, 'kept' => Guard::class]; }",
      ),
      "app/Purge.php": php(
        "App",
        "class Purge { protected $signature = '⟦tins:purge¦tins:drop⟧\n{--all}'; function handle() {} }",
      ),
      "deploy.sh": "php artisan tins:purge --all «doubt mention»\nphp artisan tins:purge-old",
      "app/Fill.php": php("App", "#[Signature('⟦tins:fill¦tins:load⟧')] class Fill { function handle() {} }"),
      "routes/web.php": php(
        "App",
        `Route::get('a', fn () => 1)->middleware('demo:1'); «doubt hidden»
        Route::group(['middleware' => ['auth', 'demo']], fn () => 1); «doubt hidden»
        Route::get('b', fn () => 1)->middleware('kept');
        Route::get('c', fn () => 1)->middleware('⟦demo¦trial⟧');
        Artisan::call('tins:purge --all'); «doubt mention»
        Artisan::call('tins:fill'); «doubt hidden»`,
      ),
    }));
});
