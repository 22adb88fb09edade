import { describe, test } from "bun:test";
import { checkCalls } from "./support/edges.ts";
import { checkImports } from "./support/imports.ts";

describe("Ruby", () => {
  test("constants follow the nesting, and classes can be reopened", () => {
    checkCalls({
      "lib/shop.rb": `module Shop
  def self.open; end
  class Error < StandardError; end
end
def helper; end`,
      "lib/cart.rb": "class Cart\n  def self.empty; end\nend",
      "lib/shop/cart.rb": `module Shop
  class Cart
    def self.empty
      new # => Cart
    end
    def total
      discount # => Cart.discount
      helper # => helper
      Shop.open # => Shop.open
      raise Error.new("x") # => Error
    end
  end
end`,
      "lib/shop/discounts.rb": `class Shop::Cart
  def discount
    total # => Cart.total
  end
end`,
      "lib/shop/till.rb": `module Shop
  class Till
    def run
      cart = Cart.empty # => lib/shop/cart.rb#Cart.empty
      ::Cart.empty # => lib/cart.rb#Cart.empty
      cart.discount # => Cart.discount
      Shop::Cart.new # => lib/shop/cart.rb#Cart
      JSON.total # => none
      [].total # => none
    end
  end
end`,
    });
  });

  test("mixins, attributes, class methods and super", () => {
    checkCalls({
      "parts.rb": `module Loud
  def speak; end
end
module Finder
  def find; end
end
class Engine
  def start; end
end
class Base
  def initialize; end
  def speak; end
  def stop; end
end`,
      "car.rb": `class Car < Base
  include Loud
  extend Finder
  attr_accessor :engine
  def initialize
    super # => Base
    @engine = Engine.new # => Engine
  end
  class << self
    def go; end
    def run
      go # => Car.go
      find # => Finder.find
    end
  end
  def stop(speak = nil)
    speak # => none
    super() # => Base.stop
  end
  def drive
    speak # => Loud.speak
    @engine.start # => Engine.start
    engine.start # => Car.engine, Engine.start
    self.engine = nil # => Car.engine
    self.class.run # => Car.run
    send(:stop) # => Car.stop
    [1].each { |stop| stop } # => none
  end
end`,
    });
  });

  test("two programs keep their own classes", () => {
    checkCalls({
      "a/models/user.rb": "class User\n  def name; end\nend",
      "b/models/user.rb": "class User\n  def name; end\n  def age; end\nend",
      "a/main.rb": "user = User.new\nuser.name # => a/models/user.rb#User.name\nuser.age # => none",
    });
  });

  test("require searches the load path", () => {
    checkImports(
      {
        "lib/shop.rb": `require "shop/cart"\nrequire_relative "shop/gone"\nautoload :Till, "shop/till"`,
        "lib/shop/cart.rb": `require "json"\nrequire "net/http"\nrequire File.expand_path("../till", __FILE__)`,
        "lib/shop/json.rb": "",
        "lib/shop/till.rb": "class Till; end",
        "app/job.rb": "Till.new",
      },
      {
        "lib/shop.rb": ["lib/shop/cart.rb", "lib/shop/till.rb"],
        "lib/shop/cart.rb": ["lib/shop/till.rb", "pkg:json", "pkg:net"],
        "app/job.rb": ["lib/shop/till.rb"],
      },
    );
  });
});

describe("PHP", () => {
  test("namespaces, traits, properties and static calls", () => {
    checkCalls({
      "src/Mail.php": `<?php namespace App\\Mail;
interface Sender { function send(); }
class Queue { static function make(): static { return new static(); } function push() {} }
trait Logs { function log() {} }
function format() {}`,
      "src/helpers.php": "<?php function format() {} function env() {}",
      "src/Base.php": "<?php namespace App; class Base { function __construct() {} function run() {} }",
      "src/Job.php": `<?php namespace App;
use App\\Mail\\{Sender, Queue as Q};
use function App\\Mail\\format;
class Job extends Base {
  use Mail\\Logs { log as note; }
  private $queue;
  /** @var Q[] */
  private array $spare;
  function __construct(private ?Sender $sender) {
    parent::__construct(); // => Base
    $this->queue = new Q(); // => Queue
  }
  static function create() {}
  function run($any = null) {
    parent::run(); // => Base.run
    self::create(); // => Job.create
    static::create(); // => Job.create
    $this->log(); // => Logs.log
    $this->note(); // => Logs.log
    $this->sender?->send(); // => Sender.send
    $this->queue->push(); // => Queue.push
    \\App\\Mail\\Queue::make()->push(); // => Queue.make, Queue.push
    foreach ($this->spare as $q) $q->push(); // => Queue.push
    format(); // => src/Mail.php#format
    env(); // => env
    $any->push(); // => none
    if ($any instanceof Q) { $any->push(); } // => Queue.push
    \\Other\\Queue::make(); // => none
  }
}`,
    });
  });

  test("use follows Composer's map, and require follows paths", () => {
    checkImports(
      {
        "composer.json": JSON.stringify({ autoload: { "psr-4": { "App\\": "src/" } } }),
        "src/Key.php": "<?php namespace App; class Key {}",
        "web/old/Key.php": "<?php namespace App; class Key {}",
        "config.php": "<?php return [];",
        "web/index.php": `<?php use App\\Key; use App\\Gone; use Psr\\Log\\LoggerInterface;
require_once dirname(__DIR__) . '/config.php';`,
      },
      { "web/index.php": ["config.php", "pkg:Psr\\Log", "src/Key.php"] },
    );
  });
});

test("Perl and Lua modules lead to their files", () => {
  checkImports(
    {
      "lib/App/Base.pm": "package App::Base; 1;",
      "lib/App/Data/Dumper.pm": "package App::Data::Dumper; 1;",
      "bin/common.pl": "1;",
      "bin/run.pl": `use strict; use parent "App::Base"; use Data::Dumper; require "common.pl";`,
      "lua/app/init.lua": `local util = require "app.util"\nrequire("app.gone")\npcall(require, "socket.http")`,
      "lua/app/util.lua": "return {}",
      "spec/app_spec.lua": `require("app")`,
    },
    {
      "bin/run.pl": ["bin/common.pl", "lib/App/Base.pm", "pkg:Data::Dumper"],
      "lua/app/init.lua": ["lua/app/util.lua", "pkg:socket"],
      "spec/app_spec.lua": ["lua/app/init.lua"],
    },
  );
});
