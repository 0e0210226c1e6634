#include "judge/ptx/ptx.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace warpbook::ptx {
namespace {

bool is_name_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
         letter == '%';
}

Strings split_operands(std::string_view text) {
  Strings operands{""};
  int depth = 0;
  for (const char letter : text) {
    depth += contains("([{", {&letter, 1}) ? 1 : 0;
    depth -= contains(")]}", {&letter, 1}) ? 1 : 0;
    if (letter == ',' && depth == 0) {
      operands.emplace_back();
    } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
      operands.back() += letter;
    }
  }
  std::erase(operands, "");
  return operands;
}

// Inline assembly may have blanks between any two parts, or none: "@ ! p ld .v2.f32{%f1,%f2}, [a]".
Instruction read_instruction(std::string_view text) {
  const auto take = [&](char mark) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? 1 : 0);
    return found;
  };
  const auto take_word = [&] {
    std::string word{take('%') ? "%" : ""};
    for (; !text.empty() && text.front() != '%' &&
           (is_name_character(text.front()) || text.front() == ':');
         text.remove_prefix(1)) {
      word += text.front();
    }
    return word;
  };
  Instruction instruction;
  if (take('@')) {
    instruction.is_negated = take('!');
    instruction.guard = take_word();
  }
  instruction.opcode = take_word();
  while (take('.')) {
    instruction.opcode += '.' + take_word();
  }
  instruction.operands = split_operands(text);
  return instruction;
}

// In a file's name, each byte that is not ASCII is a backslash and three octal digits.
std::string unescape(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const bool is_escape =
        text.size() > 3 && text.front() == '\\' && text.find_first_not_of("01234567", 1) > 3;
    bytes += is_escape ? static_cast<char>(std::stoi(std::string{text.substr(1, 3)}, nullptr, 8))
                       : text.front();
    text.remove_prefix(is_escape ? 4 : 1);
  }
  return bytes;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_{text} {}

  Module parse() {
    while (skip_blanks()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.front() == '{') {
        scopes_.push_back(
            {module_.functions.empty() ? 0 : module_.functions.back().instructions.size(), at_});
        ++at_;
      } else if (rest.front() == '}') {
        close_scope();
        ++at_;
      } else if (rest.starts_with(".section")) {
        read_section(take_until("}"));
        ++at_;
      } else if (rest.starts_with(".loc") && !rest.starts_with(".local")) {
        read_location(words_of(replace_all(take_until("\n"), ",", " ")));
      } else if (rest.starts_with(".file")) {
        read_file(take_until("\n"));
      } else if (rest.starts_with(".target")) {
        read_target(take_until("\n"));
      } else if (rest.starts_with(".version") || rest.starts_with(".address_size")) {
        take_until("\n");
      } else if (scopes_.empty() || module_.functions.empty()) {
        read_top_level();
      } else {
        read_statement(module_.functions.back());
      }
    }
    return std::move(module_);
  }

 private:
  struct Scope {
    std::size_t first_instruction;
    std::size_t begin;
    std::map<std::string, std::size_t> labels{};
  };

  // Inline assembly that is inlined twice has the same labels twice, so inner ones get new names.
  void close_scope() {
    if (scopes_.empty()) {
      return;
    }
    const Scope scope = std::move(scopes_.back());
    scopes_.pop_back();
    if (scope.labels.empty()) {
      return;
    }
    Function& function = module_.functions.back();
    const std::string suffix = scopes_.empty() ? "" : '@' + std::to_string(at_);
    for (const auto& [name, target] : scope.labels) {
      function.labels[name + suffix] = target;
    }
    for (std::size_t i = scope.first_instruction; i < function.instructions.size(); ++i) {
      for (std::string& operand : function.instructions[i].operands) {
        operand += scope.labels.contains(operand) ? suffix : "";
      }
    }
  }

  // Returns whether there was one.
  bool skip_comment() {
    const std::size_t start = at_;
    if (text_.substr(at_).starts_with("//")) {
      at_ = std::min(text_.find('\n', at_), text_.size());
      if (const std::string_view line = text_.substr(start, at_ - start);
          line.ends_with(" inline asm")) {
        is_in_asm_ = line.starts_with("// begin");
      }
    } else if (text_.substr(at_).starts_with("/*")) {
      at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
    }
    return at_ != start;
  }

  // Returns whether there is more.
  bool skip_blanks() {
    while (at_ < text_.size()) {
      if (std::isspace(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == ';') {
        ++at_;
      } else if (!skip_comment()) {
        return true;
      }
    }
    return false;
  }

  // The text up to one of `stops`, without comments. Takes at least one character.
  std::string take_until(std::string_view stops) {
    std::string taken{text_[at_++]};
    while (at_ < text_.size() && !contains(stops, text_.substr(at_, 1))) {
      taken += !contains(stops, "\n") && skip_comment() ? ' ' : text_[at_++];
    }
    return taken;
  }

  void read_location(const Strings& words) {
    // A place is a file, a line and a column. An earlier .loc has told where a caller was inlined.
    const auto place_at = [&](Strings::const_iterator at) {
      std::array<int, 3> numbers{};
      for (std::size_t i = 0; i < numbers.size() && at != words.end(); ++i) {
        numbers.at(i) = to_int(*at++).value_or(0);
      }
      return numbers;
    };
    const auto here = place_at(words.begin() + 1);
    place_ = {here[0], here[1]};
    callers_.clear();
    if (const auto keyword = std::ranges::find(words, "inlined_at"); keyword != words.end()) {
      constexpr std::size_t deepest = 64;
      const auto caller = place_at(keyword + 1);
      callers_ = callers_of_[caller];
      callers_.resize(std::min(callers_.size(), deepest));
      callers_.insert(callers_.begin(), {caller[0], caller[1]});
    }
    callers_of_[here] = callers_;
    if (const auto label = std::ranges::find(words, "function_name");
        words.end() - label > 1 && !module_.functions.empty()) {
      inlined_into_[label[1] + ':'].insert(module_.functions.size() - 1);
    }
  }

  // Of the debug information, only the names of inlined functions matter. Each is a label, and then
  // character codes up to a zero.
  void read_section(const std::string& text) {
    if (inlined_into_.empty() || !contains(text.substr(0, text.find('{')), ".debug_str")) {
      return;
    }
    std::string label;
    std::string name;
    for (const std::string& word : words_of(replace_all(text, ",", " "))) {
      if (word.ends_with(':')) {
        label = word;
        name.clear();
      } else if (word == "0") {
        for (const std::size_t function : inlined_into_[label]) {
          module_.functions[function].inlined.insert(name);
        }
      } else if (const auto code = to_int(word)) {
        name += static_cast<char>(*code);
      }
    }
  }

  void read_file(const std::string& line) {
    const Strings parts = split(line, '"');
    if (const Strings words = words_of(parts.front()); parts.size() > 1 && words.size() > 1) {
      module_.files[to_int(words[1]).value_or(0)] = unescape(parts[1]);
    }
  }

  void read_target(std::string_view line) {
    constexpr std::string_view digits = "0123456789";
    line.remove_prefix(std::min(line.find_first_of(digits), line.size()));
    module_.target =
        to_int(std::string{line.substr(0, line.find_first_not_of(digits))}).value_or(0);
  }

  void note_shared_variable(const std::string& declaration) {
    const Strings words = words_of(declaration.substr(0, declaration.find('[')));
    if (is_one_of(".shared", words)) {
      module_.shared_variables[words.back()] =
          contains(declaration, "[]") ? "extern" : words.back();
      const Strings sizes =
          names_in(declaration.substr(std::min(declaration.find('['), declaration.size())));
      if (const auto bytes = sizes.size() == 1 ? to_int(sizes.front()) : std::nullopt;
          bytes && is_one_of(".b8", words)) {
        module_.shared_bytes[words.back()] = *bytes;
      }
    }
  }

  void note_variable(const std::string& text) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const Strings words = words_of(text.substr(0, equals));
    if (is_one_of(".global", words) || is_one_of(".const", words)) {
      const std::size_t bracket = std::min(words.back().find('['), words.back().size());
      Strings names = names_in(text.substr(equals));
      std::erase_if(names, [](const std::string& name) { return to_int(name).has_value(); });
      module_.variables[words.back().substr(0, bracket)] = {words.back().substr(bracket), names};
    }
  }

  // A variable, a function's declaration, or the head of its definition.
  void read_top_level() {
    const std::string head = take_until(";{");
    const bool is_kernel = contains(head, ".entry");
    const std::size_t keyword = head.find(is_kernel ? ".entry" : ".func");
    if (keyword == std::string::npos || text_.substr(std::min(at_, text_.size()), 1) != "{") {
      note_shared_variable(head);
      const bool has_list = at_ < text_.size() && text_[at_] == '{';
      note_variable(has_list ? head + take_until(";") : head);
      return;
    }
    std::string rest =
        trim(head.substr(keyword + std::string_view{is_kernel ? ".entry" : ".func"}.size()));
    if (rest.starts_with('(')) {
      rest.erase(0, rest.find(')'));  // The return value.
    }
    const Strings names = names_in(rest);
    module_.functions.push_back({names.empty() ? "" : names.front(), is_kernel});
    has_code_ = false;
    place_ = {};
    callers_.clear();
  }

  void read_declaration(Function& function, const std::string& text) {
    const Strings words = words_of(text);
    const std::string& last = words.back();
    note_shared_variable(text);
    // Inline assembly declares its own registers later or in an inner scope. Those are not
    // followed.
    if (words.front() == ".reg" && words.size() == 3 && contains(last, "<") &&
        scopes_.size() == 1 && !has_code_) {
      function.registers[last.substr(0, last.find('<'))] = words[1];
    } else if (const auto bracket = last.find('[');
               last.starts_with("__local_depot") && bracket != std::string::npos) {
      function.frame = last.substr(0, bracket);
      function.frame_bytes =
          to_int(last.substr(bracket + 1, last.size() - bracket - 2)).value_or(0);
    }
  }

  void read_statement(Function& function) {
    if (text_[at_] == '.') {
      read_declaration(function, take_until(";"));
      return;
    }
    if (!std::exchange(has_code_, true)) {
      function.code_offset = scopes_.size() > 1 ? scopes_[1].begin : at_;
    }
    const std::string_view rest = text_.substr(at_);
    const auto name_end =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_name_character) - rest.begin());
    if (const std::size_t next = rest.find_first_not_of(" \t", name_end);
        next < rest.size() && rest[next] == ':') {
      scopes_.back().labels[std::string{rest.substr(0, name_end)}] = function.instructions.size();
      at_ += next + 1;
      return;
    }
    const std::size_t begin = at_;
    Instruction instruction = read_instruction(take_until(";"));
    instruction.place = place_;
    instruction.callers = callers_;
    instruction.is_inline_asm = is_in_asm_;
    instruction.begin = begin;
    instruction.end = std::min(at_ + 1, text_.size());
    instruction.scope_begin = scopes_.back().begin;
    function.instructions.push_back(std::move(instruction));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool has_code_ = false;
  std::vector<Scope> scopes_;
  bool is_in_asm_ = false;
  FileLine place_;
  std::vector<FileLine> callers_;
  std::map<std::array<int, 3>, std::vector<FileLine>> callers_of_;
  std::map<std::string, std::set<std::size_t>> inlined_into_;  // From a name's label to functions.
  Module module_;
};

}  // namespace

const std::string* Function::type_of(const std::string& name) const {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const auto family = registers.find(name.substr(0, digits));
  return digits == name.size() || family == registers.end() ? nullptr : &family->second;
}

Module parse(std::string_view text) { return Parser{text}.parse(); }

Strings names_in(std::string_view operand) {
  Strings names{""};
  for (const char letter : operand) {
    if (is_name_character(letter)) {
      names.back() += letter;
    } else if (!names.back().empty()) {
      names.emplace_back();
    }
  }
  std::erase(names, "");
  return names;
}

}  // namespace warpbook::ptx
