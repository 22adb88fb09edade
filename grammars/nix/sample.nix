# A service that reports the tides.
{ config, lib, pkgs ? import <nixpkgs> { }, ... }:

let
  cfg = config.services.tides;

  # The flag that names a harbour.
  harbourFlag = name: { height ? 0 }:
    let
      quoted = lib.escapeShellArg name;
    in
    "--harbour ${quoted}:${toString height}";
in
{
  imports = [ ./users.nix ./network ];

  options.services.tides = {
    enable = lib.mkEnableOption "the tide service";
    port = lib.mkOption {
      type = lib.types.port;
      default = 8080;
    };
  };

  config = lib.mkIf cfg.enable {
    environment.etc."tides.conf".text = harbourFlag "Brest" { };
    assertions = [
      { assertion = cfg.port > 1024; message = "The port is privileged."; }
    ];
  };
}
