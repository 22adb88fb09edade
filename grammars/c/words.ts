/** The kinds of word in a declaration, told apart by their spelling. */

export const MACRO: RegExp = /^_*[A-Z][A-Z\d_]+$/;
export const ATTRIBUTE: RegExp =
  /API|EXPORT|EXTERN|IMPORT|INLINE|CALL$|CONSTEXPR|DEPRECATED|NODISCARD|NORETURN|UNUSED|PUBLIC|STATIC|DECL$|ATTR|^__(attr|decl|ext|inl|asm)/;
export const PRIMITIVE: RegExp =
  /^(void|char|short|int|long|float|double|signed|unsigned|bool|_Bool|_Complex|auto|__int128)$/;
export const SPECIFIER: RegExp =
  /^(static|extern|inline|const|volatile|register|typedef|virtual|explicit|friend|mutable|const(expr|eval|init)|typename|thread_local|_*restrict_*|_Noreturn|_Atomic|".*")$/;
export const TRAILING: RegExp = /^(const|volatile|noexcept|throw|override|final|try|requires|&)$/;
export const TYPE_OPERATOR: RegExp = /^(decltype|_*typeof_*)$/;

export const mayBeMacro = (text: string): boolean => MACRO.test(text) || /^(__\w|_[A-Z]\w*_$|alignas$)/.test(text);

/** Macros that wrap a parameter list, as in `int deflate OF((int flush))`. */
export const PARAMETERS: RegExp = /^_*(OF|Z_ARG|P|PARAMS|PROTO|ARGS|ANSI_ARGS)_*$/;
