const path = require("node:path");

function Route(prefix) {
  this.prefix = prefix;
}

Route.prototype.join = function (name) {
  return path.join(this.prefix, name);
};

exports.VERSION = "1.0";
exports.create = (prefix) => new Route(prefix);

module.exports.handlers = {
  get(request) {
    return request.url;
  },
};
