// Explains the errors and warnings of nvcc, ptxas and the host compilers.
#include <algorithm>

#include "judge/compile/explain.hpp"
#include "platform/pattern.hpp"

namespace warpbook {
namespace {

struct Message {
  SourceLine where;
  std::string file;  // As printed, also when it is none of the answer's.
  bool is_error;
  std::string text;
};

struct Rule {
  Pattern pattern;
  const char* id;
  const char* cause;  // $1 and $2 stand for the pattern's groups.
};

// Mangled names reach messages in quotes, at times with junk on their end.
std::string demangle_quoted(std::string text) {
  static const Pattern mangled{R"(_Z\w+\??)"};
  static const Pattern plain_function{R"(^_Z(\d{1,2})(\w+))"};
  constexpr int most_names = 4;
  for (int i = 0; i < most_names; ++i) {
    const auto match = mangled.search(text);
    if (!match) {
      break;
    }
    std::string name = demangle((*match)[0]);
    if (const auto parts = plain_function.search(name)) {
      name = (*parts)[2].substr(0, std::stoul((*parts)[1]));
    }
    text = replace_all(text, (*match)[0], name);
  }
  return text;
}

std::vector<Message> read_messages(std::string_view output, const Answer& answer) {
  // nvcc's "file(12): error #1-D: ...", GCC's "file:12:3: error: ...", and "ptxas fatal : ...".
  static const Pattern located{
      R"(^([^\s:(][^:]*?)[:(](\d{1,9})(?::\d+)?\)?: (?:fatal |catastrophic )?([Ee]rror|warning)(?: #[\w-]+)?: (.*))"};
  static const Pattern from_tool{
      R"(^(?:nvcc|ptxas|nvlink|At end of source|\{standard input\})\W.*?(?:[Ee]rror|fatal) *: (.*))"};
  std::vector<Message> messages;
  for (const std::string& line : lines_of(output)) {
    if (const auto match = located.search(line)) {
      const std::string file = Path{(*match)[1]}.lexically_normal();
      const std::string name = answer.source_at(file);
      messages.push_back({name.empty() ? SourceLine{} : SourceLine{name, std::stoi((*match)[2])},
                          file + ":" + (*match)[2], (*match)[3] != "warning",
                          demangle_quoted((*match)[4])});
    } else if (const auto tool = from_tool.search(line)) {
      messages.push_back({{}, "", true, demangle_quoted((*tool)[1])});
    }
  }
  return messages;
}

const std::vector<Rule>& rules() {
  static const std::vector<Rule> all{
      {Pattern{
           R"re(calling a (?:constexpr )?__host__ function\("(.*?)"\) from a __(?:global|device|host__ __device)__)re"},
       "host-function-on-device", "`$1` exists only on the CPU, and code for the GPU calls it."},
      {Pattern{R"re(calling a (?:constexpr )?__device__ function\("(.*?)"\) from a __host__)re"},
       "device-function-on-host", "`$1` exists only on the GPU, and code for the CPU calls it."},
      {Pattern{
           R"re(identifier "(.*?)" is undefined in device code|a host variable "(.*?)" cannot be directly)re"},
       "host-variable-on-device",
       "`$1$2` lives in the CPU's memory, and code for the GPU uses it."},
      {Pattern{R"re(a __\w+__ variable "(.*?)" cannot be directly \w+ in a host function)re"},
       "device-pointer-on-host", "`$1` lives in the GPU's memory, and code for the CPU uses it."},
      {Pattern{"a __global__ function call must be configured"}, "kernel-called-without-launch",
       "A kernel is called like a function. It has to be launched, with <<<blocks, threads>>>."},
      {Pattern{"initializer not allowed for __shared__"}, "uninitialized-shared-memory",
       "A __shared__ variable cannot have an initializer. Let a thread write it, and then wait at "
       "a barrier."},
      {Pattern{"function call cannot be configured"}, "launch-of-non-kernel",
       "Only a __global__ function can be launched with <<<...>>>."},
      {Pattern{"__global__ function must have a void return type"}, "kernel-returns-value",
       "A kernel cannot return a value. It has to write its result through a pointer."},
      {Pattern{"__global__ function.* cannot be a member function|illegal combination of memory "
               "qualifiers.*__global__"},
       "kernel-as-member", "A kernel cannot be a member function."},
      {Pattern{R"re(function\("(.*?)"\) redeclared with)re"}, "qualifier-mismatch",
       "The declaration and the definition of `$1` have different qualifiers."},
      {Pattern{R"re(((?:Feature|Modifier|Instruction) '.*?').* requires \.target (sm_\w+))re"},
       "instruction-too-new", "$1 exists only from $2 on, and it is compiled for an older GPU."},
      {Pattern{"^Unknown option '(.*)'"}, "retired-option",
       "This toolkit's nvcc does not have the option $1."},
      {Pattern{"Unresolved extern function '(.*)'"}, "device-call-across-files",
       "Code for the GPU calls `$1`, and this file has no __device__ definition of it."},
      {Pattern{"calling a __global__ function.* requires separate compilation|kernel launch from "
               "__device__ or __global__"},
       "launch-of-non-kernel",
       "A kernel is launched from code on the GPU. Make it a __device__ function and call it."},
      {Pattern{
           R"re((?:Unsupported gpu architecture|Value|Unknown arch name) '((?:sm|compute)_\w+)')re"},
       "unsupported-architecture",
       "This toolkit cannot build for $1. `nvcc --list-gpu-code` shows what it can."},
  };
  return all;
}

std::optional<Diagnosis> explain_removed_api(const Message& message) {
  struct Removal {
    Pattern name;
    const char* replacement;
  };
  static const Pattern is_missing{
      "is undefined|has no member|not declared|not a template|undeclared"};
  static const std::vector<Removal> removals{
      {Pattern{"cudaThreadSynchronize"}, "cudaDeviceSynchronize"},
      {Pattern{"cudaThread(Exit|[GS]etLimit|[GS]etCacheConfig)"},
       "the cudaDevice function for the same job"},
      {Pattern{R"(\bclockRate\b)"}, "cudaDeviceGetAttribute with cudaDevAttrClockRate"},
      {Pattern{"memoryClockRate"}, "cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate"},
      {Pattern{"computeMode"}, "cudaDeviceGetAttribute with cudaDevAttrComputeMode"},
      {Pattern{"kernelExecTimeoutEnabled"},
       "cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout"},
      {Pattern{"deviceOverlap"}, "asyncEngineCount"},
      {Pattern{R"(^texture\b|cuda(Bind|Unbind)Texture\w*)"},
       "a texture object from cudaCreateTextureObject"},
      {Pattern{R"(__(shfl(_up|_down|_xor)?|ballot|any|all)\b)"},
       "the _sync form, which takes a mask"},
  };
  for (const Removal& removal : removals) {
    if (const auto name = removal.name.search(message.text);
        name && is_missing.search(message.text)) {
      return Diagnosis{"removed-api", "`" + name->front() + "` has been removed from CUDA. Use " +
                                          removal.replacement + "."};
    }
  }
  return std::nullopt;
}

// The host compilers' words for CUDA or C++ syntax say little, so the line itself is looked at.
std::optional<Diagnosis> explain_wrong_language(const Message& message, const std::string& line,
                                                bool from_nvcc, bool from_c) {
  static const Pattern cuda_syntax{
      R"(<<<|\b(threadIdx|blockIdx|blockDim|gridDim|__global__|__device__|__syncthreads)\b)"};
  static const Pattern cpp_syntax{
      R"(extern\s*"C"|::|\b(namespace|class|template|noexcept|constexpr)\b|&|#\s*include\s*<\w+>|\[\[)"};
  if (!from_nvcc && cuda_syntax.search(line)) {
    return Diagnosis{
        "cuda-syntax-in-cpp",
        "This file does not go through nvcc, and only nvcc knows kernels and launches."};
  }
  if (from_c && !message.where.file.ends_with(".c") &&
      (cpp_syntax.search(line) || contains(message.text, "' keyword to refer to the type"))) {
    return Diagnosis{"cpp-in-c-header",
                     "The C compiler reads this header too, and this line is C++."};
  }
  return std::nullopt;
}

std::optional<Diagnosis> explain_by_rule(const Message& message) {
  for (const Rule& rule : rules()) {
    if (auto match = rule.pattern.search(message.text)) {
      match->resize(3);
      return Diagnosis{rule.id,
                       replace_all(replace_all(rule.cause, "$1", (*match)[1]), "$2", (*match)[2])};
    }
  }
  return std::nullopt;
}

Diagnosis header_not_found(const std::string& name, const SourceLine& where = {}) {
  return {"header-not-found",
          "`" + name + "` is not among the files that an answer is compiled and graded with.",
          {"Put a header of your own beside the answer. Include it, or one of the workbook's, by "
           "its file name alone, with no folder."},
          where};
}

std::optional<Diagnosis> explain_missing_header(const Message& message) {
  static const Pattern missing{"^(.+): No such file or directory$|^'(.+)' file not found"};
  const auto match = message.where.file.empty() ? std::nullopt : missing.search(message.text);
  return match ? std::optional{header_not_found((*match)[1] + (*match)[2])} : std::nullopt;
}

// An error inside a library's header is traced back to the answer's line that led there.
SourceLine first_mention(std::string_view output, const Answer& answer) {
  static const Pattern mention{R"(line (\d{1,9}) of ([\w.-]+)|([\w.-]+)[:(](\d{1,9})[:),])"};
  for (const std::string& line : lines_of(output)) {
    if (const auto match = mention.search(line); match && !contains(line, "warning")) {
      if (const std::string file = (*match)[2] + (*match)[3]; answer.sources.contains(file)) {
        return {file, std::stoi((*match)[1] + (*match)[4])};
      }
    }
  }
  return {};
}

}  // namespace

std::optional<Diagnosis> explain_compile_error(std::string_view output, const Answer& answer) {
  static const Pattern machine_fault{
      "No space left|quota exceeded|[Oo]ut of memory|Cannot allocate memory|Could not open|died "
      "due to|Killed signal"};
  static const Pattern included_by_cpp{R"(from [\w.-]+\.cpp:)"};
  static const Pattern c_file{R"((^|from )[\w.-]+\.c:)"};
  std::vector<Message> errors = read_messages(output, answer);
  // nvcc only warns of some calls to the wrong side, but they may be what causes the errors.
  const auto error_count = std::ranges::count(errors, true, &Message::is_error);
  std::erase_if(errors, [](const Message& message) {
    return !message.is_error && !explain_by_rule(message);
  });
  const Strings lines = lines_of(output);
  if (error_count == 0 || std::ranges::any_of(errors, [](const Message& error) {
        return !error.text.starts_with("#error") && machine_fault.search(error.text);
      })) {
    return std::nullopt;
  }
  // Later errors often follow from the first, so only the first is explained.
  const Message& first = errors.front();
  const SourceLine where = first.where.file.empty() ? first_mention(output, answer) : first.where;
  const auto mentions = [&](const Pattern& file) {
    return std::ranges::any_of(
        lines, [&](const std::string& line) { return file.search(line).has_value(); });
  };
  const bool from_nvcc = contains(output, "detected in the compilation of") ||
                         (where.file.ends_with(".cu") && !mentions(included_by_cpp));
  const bool from_c = mentions(c_file);

  std::optional<Diagnosis> diagnosis = find_stray_character(answer, where);
  diagnosis = diagnosis ? diagnosis : explain_by_rule(first);
  diagnosis = diagnosis ? diagnosis : explain_removed_api(first);
  diagnosis = diagnosis ? diagnosis
                        : explain_wrong_language(first, answer.line(where.file, where.number),
                                                 from_nvcc, from_c);
  diagnosis = diagnosis ? diagnosis : explain_missing_header(first);
  Diagnosis result = diagnosis.value_or(Diagnosis{"compile-error", "The answer does not compile."});
  if (result.where.file.empty()) {
    result.where = where;
  }
  result.evidence.push_back(
      "The compiler says: " +
      (first.where.file.empty() && !first.file.empty() ? first.file + ": " : "") + first.text);
  if (error_count > 1) {
    result.evidence.push_back("That is the first of " + std::to_string(error_count) +
                              " errors; --verbose shows them all.");
  }
  return result;
}

std::optional<Diagnosis> explain_outside_include(const Strings& files, const Answer& answer) {
  for (const std::string& file : files) {
    for (const auto& [name, text] : answer.sources) {
      if (const auto at = std::min(text.find(file + '"'), text.find(file + '>'));
          at != std::string::npos) {
        const auto lines_above = std::ranges::count(text.substr(0, at), '\n');
        return header_not_found(file, {name, static_cast<int>(lines_above) + 1});
      }
    }
  }
  return std::nullopt;
}

std::vector<Diagnosis> explain_warnings(std::string_view output, const Answer& answer) {
  constexpr std::size_t most_warnings = 5;
  std::vector<Diagnosis> warnings;
  for (const Message& message : read_messages(output, answer)) {
    // nvcc repeats a warning for the host and for each architecture.
    const bool is_repeat = std::ranges::any_of(warnings, [&](const Diagnosis& seen) {
      return seen.where.file == message.where.file && seen.where.number == message.where.number;
    });
    if (!message.where.file.empty() && !is_repeat && warnings.size() < most_warnings) {
      // Even with -G, nvcc removes such a use, so the inspect stage cannot see it.
      const bool is_unset = contains(message.text, "is used before its value is set");
      warnings.push_back(explain_by_rule(message).value_or(
          Diagnosis{is_unset ? "uninitialized-value" : "compiler-warning", message.text}));
      warnings.back().where = message.where;
    }
  }
  return warnings;
}

}  // namespace warpbook
