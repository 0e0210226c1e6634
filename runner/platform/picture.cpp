#include "platform/picture.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "platform/error.hpp"

namespace warpbook {
namespace {

constexpr std::size_t longest_picture_side = 512;
constexpr std::size_t digits_per_pixel = 6;

// The mean colour from (left, top) to just before (right, bottom), and of at least one pixel.
Colour mean_colour(const Picture& picture, std::size_t left, std::size_t top, std::size_t right,
                   std::size_t bottom) {
  std::size_t red = 0;
  std::size_t green = 0;
  std::size_t blue = 0;
  std::size_t count = 0;
  for (std::size_t y = top; y == top || y < bottom; ++y) {
    for (std::size_t x = left; x == left || x < right; ++x) {
      const Colour colour = picture.at(x, y);
      red += colour.red;
      green += colour.green;
      blue += colour.blue;
      ++count;
    }
  }
  const auto mean = [&](std::size_t sum) { return static_cast<std::uint8_t>(sum / count); };
  return {mean(red), mean(green), mean(blue)};
}

}  // namespace

std::optional<Picture> read_picture(std::string_view line) {
  Picture picture;
  std::string digits;
  try {
    // A string, as everywhere else: each type of input compiles a parser of its own.
    const nlohmann::json json = nlohmann::json::parse(std::string{line});
    json.at("title").get_to(picture.title);
    json.at("width").get_to(picture.width);
    json.at("height").get_to(picture.height);
    json.at("pixels").get_to(digits);
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  if (std::max(picture.width, picture.height) > longest_picture_side || digits.empty() ||
      digits.size() != picture.width * picture.height * digits_per_pixel) {
    return std::nullopt;
  }
  for (std::size_t at = 0; at < digits.size(); at += digits_per_pixel) {
    const char* const end = &digits[at + digits_per_pixel];
    std::uint32_t value = 0;
    if (std::from_chars(&digits[at], end, value, 16).ptr != end) {
      return std::nullopt;
    }
    picture.pixels.push_back({static_cast<std::uint8_t>(value >> 16U),
                              static_cast<std::uint8_t>(value >> 8U),
                              static_cast<std::uint8_t>(value)});
  }
  return picture;
}

std::string write_picture(const Picture& picture) {
  std::string digits;
  for (const auto& [red, green, blue] : picture.pixels) {
    digits += fmt::format("{:02x}{:02x}{:02x}", red, green, blue);
  }
  return nlohmann::json{{"event", "picture"},
                        {"title", picture.title},
                        {"width", picture.width},
                        {"height", picture.height},
                        {"pixels", digits}}
      .dump();
}

Picture scale_to_fit(const Picture& picture, std::size_t width, std::size_t height) {
  const auto side = [](std::size_t room, std::size_t in_proportion) {
    return std::max<std::size_t>(1, std::min(room, in_proportion));
  };
  Picture scaled{picture.title, side(width, height * picture.width / picture.height),
                 side(height, width * picture.height / picture.width)};
  const auto column = [&](std::size_t x) { return x * picture.width / scaled.width; };
  const auto row = [&](std::size_t y) { return y * picture.height / scaled.height; };
  for (std::size_t y = 0; y < scaled.height; ++y) {
    for (std::size_t x = 0; x < scaled.width; ++x) {
      scaled.pixels.push_back(mean_colour(picture, column(x), row(y), column(x + 1), row(y + 1)));
    }
  }
  return scaled;
}

std::string png_bytes(const Picture& picture) {
  static_assert(sizeof(Colour) == 3, "libpng reads the pixels as they lie in memory");
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(picture.width);
  image.height = static_cast<png_uint_32>(picture.height);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (::png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                  nullptr) == 0) {
    throw Error{image.message};
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace warpbook
