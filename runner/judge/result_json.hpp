// A Result as JSON, for `--json` and for storing. Outside scripts read it: add fields, and change
// none.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "judge/result.hpp"

namespace warpbook {

using Json = nlohmann::ordered_json;

Json diagnosis_json(const Diagnosis& diagnosis);
Json stage_json(const StageResult& stage);
Json result_json(const Result& result);

// The inverse. Throws Json::exception or Error if that is not what `json` is.
Result result_from_json(const Json& json);

// Indented, in ASCII, with a final line feed. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

inline Json or_null(const std::string& text) { return text.empty() ? Json{} : Json(text); }

Json array_of(const auto& items, const auto& convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

}  // namespace warpbook
