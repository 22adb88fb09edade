/** The top-level modules of Python 3's standard library, removed ones included. */

/** Part of the interpreter, so that no file can hide them. */
export const COMPILED_IN: ReadonlySet<string> = new Set(
  "__main__ atexit builtins errno gc itertools marshal posix sys time".split(" "),
);

const ON_PATH = `
  __future__ _thread _typeshed abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore
  audioop base64 bdb binascii bisect bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt
  csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum
  faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools genericpath getopt getpass gettext glob
  graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress json
  keyword lib2to3 linecache locale logging lzma mailbox mailcap math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib
  pdb pickle pickletools pipes pkgutil platform plistlib poplib posixpath pprint profile pstats pty pwd py_compile
  pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
  select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable
  sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading timeit tkinter token
  tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu
  uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport
  zlib zoneinfo`;

export const STANDARD_LIBRARY: ReadonlySet<string> = new Set([...COMPILED_IN, ...ON_PATH.trim().split(/\s+/)]);
